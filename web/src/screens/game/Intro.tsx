import { teamColor } from "../../draw/theme";
import { say } from "../../lang/say";
import type { LiveRound } from "../../net/live";
import type { Entrant } from "../../net/wire";
import { Emblem } from "../room/Emblem";
import { PlayerName } from "../room/PlayerName";
import { usePolled } from "../room/usePolled";
import { target } from "./Tally";
import "./intro.css";

/** It is gone this long before play starts, which is more than a poll takes. */
const CLEAR_MS = 500;

/** Names the two sides during a match's first countdown, low over the fields, which are still empty there. */
export function Intro({ round, pair }: { round: LiveRound; pair: Entrant[] }) {
  const shown = usePolled(
    () => round.number === 1 && round.tick <= 0 && round.startsIn(performance.now()) > CLEAR_MS,
  );
  if (!shown) return null;
  const playing = round.seat !== null;
  return (
    <div class="duel-intro" data-playing={playing}>
      {pair.map((side, i) => (
        <p key={side.seat} style={{ "--side": teamColor(side.team) }}>
          <Emblem player={side} />
          <PlayerName player={side} side />{" "}
          {playing && <span class="eyebrow">{i === 0 ? say("common.you") : say("game.opponent")}</span>}{" "}
        </p>
      ))}
      <b>{target(round.rules)}</b>
    </div>
  );
}
