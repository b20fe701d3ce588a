import { say } from "../lang/say";
import type { Contender, StoredMatch } from "../net/wire";
import { formatMark, isRace } from "../screens/bests";
import { Icon } from "../ui/Icon";
import { Change } from "./Change";
import { Name } from "./Name";
import { bestFirst, type Side, sidesOf } from "./sides";
import { awaitsRating } from "./useMatch";
import { isSolo } from "./wording";

const MAX_SIDES = 4;
const MAX_MEMBERS = 4;

/** Every side of a small match, and of a large one the best of those who won something. */
function shownSides(match: StoredMatch): Side[] {
  const sides = sidesOf(match);
  if (sides.length <= 2) return sides;
  const best = sides.sort(bestFirst).slice(0, MAX_SIDES);
  return sides.length > MAX_SIDES ? best.filter(({ won, wins }) => won || wins > 0) : best;
}

/** Whether the scoreboard names everybody. */
export const namesAll = (match: StoredMatch) =>
  shownSides(match).flatMap(({ members }) => members.slice(0, MAX_MEMBERS)).length === match.score.length;

/** What a run is remembered by. */
function markOf({ settings }: StoredMatch, { won, figures }: Contender): string {
  if (!isRace(settings.mode)) return formatMark(settings, figures.score);
  return won ? formatMark(settings, figures.ticks) : say("common.lineCount", { count: figures.lines });
}

function Rating({ match, player: { id, rating } }: { match: StoredMatch; player: Contender }) {
  if (!rating) return id && awaitsRating(match) ? <p class="hint">{say("match.ratingToCome")}</p> : null;
  return (
    <p>
      <span class="hint">{say("match.rating")}</span> <b>{Math.round(rating.after)}</b>{" "}
      <Change by={rating.change} />
    </p>
  );
}

export function Scoreboard({ match, me }: { match: StoredMatch; me?: string }) {
  const sides = shownSides(match);
  if (sides.length === 0) return null;
  return (
    <ul class="scoreboard" aria-label={say("match.score")}>
      {sides.map(({ members, wins, won }) => {
        const [first] = members;
        return (
          <li key={first.seat} data-won={won}>
            {won && <Icon name="crown" label={say("match.winner")} />}
            {first.team ? (
              <span class="player-name">{say("common.team", { team: first.team })}</span>
            ) : (
              <Name player={first} me={me} />
            )}{" "}
            <strong>{isSolo(match) ? markOf(match, first) : wins}</strong>{" "}
            {first.team && (
              <p class="members">
                {members.slice(0, MAX_MEMBERS).map((member) => (
                  <Name key={member.seat} player={member} me={me} />
                ))}
                {members.length > MAX_MEMBERS && (
                  <span>{say("match.andNumberMore", { number: members.length - MAX_MEMBERS })}</span>
                )}
              </p>
            )}
            <Rating match={match} player={first} />
          </li>
        );
      })}
    </ul>
  );
}
