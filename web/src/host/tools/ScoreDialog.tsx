import { useState } from "preact/hooks";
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
        title="Award the match?"
        action="Award match"
        onConfirm={() => send(deciding.change)}
        onClose={onClose}
      >
        With this score <bdi>{sideName(deciding.champion)}</bdi> wins the match, and a running round is void.
      </Confirm>
    );
  }
  return (
    <Dialog title="Set score" onClose={onClose}>
      <p class="hint">
        First to {room.settings.first_to}
        {room.settings.win_by_two && ", win by two"}. Everybody sees a change at once.
      </p>
      <div>
        {sides.map((side) => (
          <div key={side.seat} class="option">
            <bdi class="clip">{sideName(side)}</bdi>
            <div class="row">
              <button
                type="button"
                class="square"
                aria-label={`Take a win from ${sideName(side)}`}
                disabled={!side.wins}
                onClick={() => step(side, -1)}
              >
                −
              </button>
              <output class="wins" aria-label={`Wins of ${sideName(side)}`}>
                {side.wins}
              </output>
              <button
                type="button"
                class="square"
                aria-label={`Give a win to ${sideName(side)}`}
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
