import type { LiveRound } from "../../net/live";
import type { Inside } from "../room/Bar";
import { Countdown } from "../room/Countdown";
import { usePolled } from "../room/usePolled";

/** The place of a game that has ended, where everybody plays for themselves. */
function placeOf(round: LiveRound): number | undefined {
  const own = round.board(round.seat ?? -1);
  if (!own?.end || round.rules.teams > 1) return;
  const ahead = round.players
    .map(({ seat }) => round.board(seat))
    .filter((b) => !b?.end || b.tick > own.tick);
  return 1 + ahead.length;
}

function Out({ session, you, round }: Inside & { round: LiveRound }) {
  const place = usePolled(() => placeOf(round));
  const botsAlone = usePolled(() => round.players.every(({ seat, bot }) => bot || round.board(seat)?.end));
  const out = usePolled(() => !!round.board(round.seat ?? -1)?.end);
  return (
    <>
      {out && (
        <p role="status">
          <b class="out">You are out.</b> {place && `Place ${place} of ${round.players.length}`}
        </p>
      )}
      {botsAlone && (you.host || you.role === "player") && (
        <button type="button" class="small" onClick={() => session.send({ type: "finish" })}>
          Finish the round: only bots are left
        </button>
      )}
    </>
  );
}

/** Who has dropped, and how long they will be waited for. */
export function Absence({ session, room }: Inside) {
  const [first, ...others] = room.players.filter((player) => !player.connected);
  if (!first) return null;
  return (
    <p class="absence">
      <span role="status">
        <bdi>{first.name}</bdi> {others.length > 0 ? `and ${others.length} more have` : "has"} dropped.
      </span>{" "}
      {first.held_until ? (
        <>
          Seat kept for <Countdown session={session} clock={first.held_until} /> s.
        </>
      ) : (
        "The seat is kept."
      )}
    </p>
  );
}

/** What the boards of a running round do not say, along the foot of the stage. */
export function Notes(inside: Inside) {
  const round = inside.session.round.value;
  return (
    <div class="notes">
      <Absence {...inside} />
      {round && <Out {...inside} round={round} />}
    </div>
  );
}
