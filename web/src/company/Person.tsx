import { say } from "../lang/say";
import type { Attendee } from "../net/wire";
import { ProgramTag } from "../profile/Marks";
import { isNewcomer } from "../screens/newcomer";
import { goToRoom } from "../screens/room/arrival";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { openChallenges, sendChallenge } from "./challenges";
import { Emblem } from "./Emblem";

const isPlaying = ({ doing }: Attendee) => doing === "match" || doing === "solo";

export function activityOf({ doing, mode, rated }: Attendee): string {
  if (doing === "solo" && mode) return say("company.playingMode", { mode: say(`common.mode.${mode}`) });
  return doing === "match" && rated ? say("company.inRatedMatch") : say(`company.doing.${doing}`);
}

/** The way into somebody's game or room, if there is one. */
export function WayIn({ person }: { person: Attendee }) {
  const { name, code, watch_key } = person;
  if (code && !isPlaying(person)) {
    return (
      <button type="button" aria-label={say("company.joinName", { name })} onClick={() => goToRoom(code)}>
        {say("common.join")}
      </button>
    );
  }
  if (!watch_key) return null;
  return (
    <a
      class="button"
      href={`w/${watch_key}`}
      aria-label={say("company.watchName", { name })}
      onClick={follow}
    >
      <Icon name="eye" />
      {say("common.watch")}
    </a>
  );
}

export function ChallengeButton({ person: { id, name }, rated }: { person: Attendee; rated: boolean }) {
  return (
    <button
      type="button"
      aria-label={
        rated ? say("company.challengeNameRated", { name }) : say("company.challengeName", { name })
      }
      disabled={openChallenges.value.some(({ rival }) => rival.id === id)}
      onClick={() => sendChallenge(id, rated)}
    >
      {rated && <Icon name="bolt" />}
      {rated ? say("company.ratedDuel") : say("company.challenge")}
    </button>
  );
}

/** A line of the list of who is here. */
export function Person({ person, rated }: { person: Attendee; rated: boolean }) {
  const { id, name, rating, provisional, program } = person;
  return (
    <li>
      <Emblem id={id} />
      <div class="grow">
        <p class="who">
          <a href={`p/${id}`} dir="auto" onClick={follow}>
            {name}
          </a>
          {program && <ProgramTag />}
          {!!rating && !isNewcomer.value && (
            <span class="hint" title={say("company.rating", { rating })}>
              {provisional ? `${rating}?` : rating}
            </span>
          )}
        </p>
        <p class="hint" data-playing={isPlaying(person)}>
          {activityOf(person)}
        </p>
      </div>
      {person.challengeable ? (
        <ChallengeButton person={person} rated={rated && !program} />
      ) : (
        <WayIn person={person} />
      )}
    </li>
  );
}
