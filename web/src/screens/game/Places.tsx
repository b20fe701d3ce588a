import { say } from "../../lang/say";
import type { Standing } from "../../net/wire";
import { Emblem } from "../room/Emblem";
import { PlayerName } from "../room/PlayerName";
import "./places.css";

const STEPS = 3;

/** The podium of a free-for-all. */
export function Places({ standings, me }: { standings: Standing[]; me?: string }) {
  return (
    <ol class="places" aria-label={say("game.places")}>
      {standings.slice(0, STEPS).map((player) => (
        <li key={player.seat} data-place={player.place} data-own={player.id === me}>
          <Emblem player={player} />
          <PlayerName player={player} /> <b>{say("game.ordinal", { place: player.place })}</b>
        </li>
      ))}
    </ol>
  );
}
