import { Icon } from "../../ui/Icon";
import type { Known } from "../data/known";
import { nameOf, ordinal } from "../wording";
import "./standings.css";
import { say } from "../../lang/say";

/** Two share third place where it was not played for. */
const MAX_SHOWN = 4;

/** The first three places. A place that many share, as after an early end, is no distinction and is left out. */
export function Podium({ t }: { t: Known }) {
  const crowded = t.standings[MAX_SHOWN]?.place ?? Infinity;
  const best = t.standings.filter(({ place }) => place <= 3 && place < crowded);
  if (best.length === 0) return null;
  return (
    <ol class="podium" aria-label={say("tournament.podium")}>
      {best.map(({ entrant, place }) => (
        <li key={entrant} data-place={place}>
          {place === 1 && <Icon name="trophy" />}
          <span>{ordinal(place)}</span> <bdi>{nameOf(t, entrant)}</bdi>
        </li>
      ))}
    </ol>
  );
}
