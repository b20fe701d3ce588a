import { teamColor } from "../../draw/theme";
import { say } from "../../lang/say";
import type { Entrant, Settings } from "../../net/wire";
import { PlayerName } from "../room/PlayerName";
import "./tally.css";

/** What a match is played for. */
export const target = ({ first_to, win_by_two }: Settings) =>
  first_to === 1 && !win_by_two
    ? say("lobby.oneRound")
    : say("game.target", { wins: first_to, byTwo: win_by_two });

interface Props {
  /** The own side comes first, if there is one. */
  pair: Entrant[];
  settings: Settings;
}

/** The score of two sides and what they play for, in the bar above their boards. */
export function Tally({ pair, settings }: Props) {
  return (
    <section class="tally" aria-label={say("game.score")}>
      {pair.map((side) => (
        <p key={side.seat} style={{ "--side": teamColor(side.team) }}>
          <PlayerName player={side} side /> <b>{side.wins}</b>{" "}
        </p>
      ))}
      <small>{target(settings)}</small>
    </section>
  );
}
