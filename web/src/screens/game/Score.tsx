import { teamColor } from "../../draw/theme";
import { say } from "../../lang/say";
import type { Entrant } from "../../net/wire";
import { Emblem } from "../room/Emblem";
import { PlayerName } from "../room/PlayerName";
import { facing, sides } from "../room/situation";
import "./score.css";

const MAX_SIDES_SHOWN = 4;

interface Props {
  players: readonly Entrant[];
  me?: string;
  /** Once the match is decided. It can be won with the lower score. */
  winners?: readonly Entrant[];
}

/** The wins of two sides face to face, or of the best of many in a row. */
export function Score({ players, me, winners = [] }: Props) {
  const all = sides(players);
  const pair = facing(players, me);
  const won = (side: Entrant) => winners.some((w) => (w.team ? w.team === side.team : w.seat === side.seat));
  const leaders = all.filter((side) => side.wins > 0 || won(side)).sort((a, b) => b.wins - a.wins);
  const shown = pair ?? (all.length > MAX_SIDES_SHOWN ? leaders.slice(0, MAX_SIDES_SHOWN) : all);
  return (
    <ul class={pair ? "score faceoff" : "score"} aria-label={say("game.matchScore")}>
      {shown.map((side) => (
        <li
          key={side.seat}
          data-won={winners.length > 0 ? won(side) : undefined}
          style={{ "--side": teamColor(side.team) }}
        >
          <Emblem player={side} />
          <PlayerName player={side} side /> <b>{side.wins}</b>
        </li>
      ))}
    </ul>
  );
}
