import { activityOf, ChallengeButton, WayIn } from "../company/Person";
import { useFound } from "../company/useFound";
import { say } from "../lang/say";
import { getRecord } from "../net/history";
import type { HeadToHead } from "../net/wire";
import { identityChanges, ownToken } from "../screens/identity";
import { useAnswer } from "../ui/useAnswer";

function Tally({ record: { wins, losses, draws } }: { record: HeadToHead }) {
  if (wins + losses + draws === 0) return <p class="hint">{say("profile.neverPlayed")}</p>;
  return (
    <p class="duels">
      <span data-won>
        <b>{wins}</b> {say("profile.recordWins", { count: wins })}
      </span>{" "}
      <span>
        <b>{losses}</b> {say("profile.recordLosses", { count: losses })}
      </span>{" "}
      {draws > 0 && (
        <span>
          <b>{draws}</b> {say("profile.recordDraws", { count: draws })}
        </span>
      )}
    </p>
  );
}

/** How the reader has done against another player, and the way to them if they are here. */
export function Rivalry({ id }: { id: string }) {
  const record = useAnswer(async () => ownToken() && getRecord(id), [id, identityChanges.value]).value;
  const [person] = useFound(id);
  if (!record && !person) return null;
  return (
    <section class="panel rivalry" aria-label={say("profile.yourRecord")}>
      {record && (
        <div>
          <h2 class="eyebrow">{say("profile.yourRecord")}</h2>
          <Tally record={record} />
        </div>
      )}
      {person && (
        <div class="row">
          <p class="live">{say("profile.hereNow", { activity: activityOf(person) })}</p>
          {person.challengeable ? (
            <>
              <ChallengeButton person={person} rated={false} />
              {!person.program && <ChallengeButton person={person} rated />}
            </>
          ) : (
            <WayIn person={person} />
          )}
        </div>
      )}
    </section>
  );
}
