import { useState } from "preact/hooks";
import { rich, say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Entrant, Room } from "../../net/wire";
import { sideName, sides as sidesOf } from "../../screens/room/situation";
import { Dialog } from "../../ui/Dialog";
import { Confirm } from "./Confirm";

/** The side that a score makes the match's winner, if any. */
function championOf(sides: Entrant[], { settings }: Room): Entrant | undefined {
  const [first, second] = sides.toSorted((a, b) => b.wins - a.wins);
  const margin = settings.win_by_two ? 2 : 1;
  return first && first.wins >= settings.first_to && first.wins - (second?.wins ?? 0) >= margin
    ? first
    : undefined;
}

/** Changes the score a win at a time, as the server takes it, and asks before a change that ends the match. */
export function ScoreDialog({ session, room, onClose }: { session: Session; room: Room; onClose(): void }) {
  const [deciding, setDeciding] = useState<{ change: Entrant; champion: Entrant }>();
  const sides: Entrant[] = sidesOf(room.players);
  const send = ({ seat, wins }: Entrant) => session.send({ type: "set_score", seat, wins });

  function step(side: Entrant, by: number) {
    const change = { ...side, wins: side.wins + by };
    const champion = championOf(sides.with(sides.indexOf(side), change), room);
    if (champion && champion.seat !== championOf(sides, room)?.seat) setDeciding({ change, champion });
    else send(change);
  }

  if (deciding) {
    return (
      <Confirm
        title={say("host.awardTheMatch")}
        action={say("host.awardMatch")}
        onConfirm={() => send(deciding.change)}
        onClose={onClose}
      >
        {rich("host.withThisScoreName", { name: <bdi>{sideName(deciding.champion)}</bdi> })}
      </Confirm>
    );
  }
  return (
    <Dialog title={say("host.setScore")} onClose={onClose}>
      <p class="hint">
        {say("host.scoreHint", { wins: room.settings.first_to, byTwo: room.settings.win_by_two })}
      </p>
      <div>
        {sides.map((side) => (
          <div key={side.seat} class="option">
            <bdi>{sideName(side)}</bdi>
            <div class="row">
              <button
                type="button"
                class="square"
                aria-label={say("host.takeWinFromName", { name: sideName(side) })}
                disabled={!side.wins}
                onClick={() => step(side, -1)}
              >
                −
              </button>
              <output class="wins" aria-label={say("host.winsOfName", { name: sideName(side) })}>
                {side.wins}
              </output>
              <button
                type="button"
                class="square"
                aria-label={say("host.giveWinToName", { name: sideName(side) })}
                onClick={() => step(side, 1)}
              >
                +
              </button>
            </div>
          </div>
        ))}
      </div>
    </Dialog>
  );
}
