import { say } from "../../lang/say";
import { matchesOf } from "../data/known";
import { nameOf, stageName } from "../wording";
import { MatchCard, type Showing } from "./MatchCard";
import { isContest } from "./tree";

/** The followed entrant's matches, the latest first, so that nobody has to search a large bracket for them. */
export function Path(showing: Showing) {
  const { t, followed } = showing;
  const own = matchesOf(t, followed).filter(isContest);
  // A round robin's matches are all known from the start.
  const next = own.findIndex(({ state }) => state !== "over");
  const shown = (next < 0 ? own : own.slice(0, next + 1)).reverse();
  if (shown.length === 0) return null;
  return (
    // biome-ignore lint/a11y/noNoninteractiveTabindex: the keyboard must be able to scroll it
    <ol class="path" aria-label={say("tournament.matchesOfName", { name: nameOf(t, followed) })} tabIndex={0}>
      {shown.map((match) => (
        <li key={match.id}>
          <p class="hint" aria-hidden="true">
            {stageName(t, match)}
          </p>
          <MatchCard {...showing} match={match} />
        </li>
      ))}
    </ol>
  );
}
