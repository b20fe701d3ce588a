import { say } from "../../lang/say";
import type { Entrant } from "../../net/wire";
import { sideName, sides } from "../room/situation";

const MAX_SIDES_SHOWN = 4;

export function Score({ players }: { players: readonly Entrant[] }) {
  const all = sides(players);
  const shown =
    all.length > MAX_SIDES_SHOWN ? all.sort((a, b) => b.wins - a.wins).slice(0, MAX_SIDES_SHOWN) : all;
  return (
    <ul class="figures" aria-label={say("game.matchScore")}>
      {shown.map((side) => (
        <li key={side.seat}>
          <bdi class="hint clip">{sideName(side)}</bdi> <b>{side.wins}</b>
        </li>
      ))}
    </ul>
  );
}
