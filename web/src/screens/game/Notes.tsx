import { rich, say } from "../../lang/say";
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
          <b class="out">{say("game.youAreOut")}</b>{" "}
          {place && say("game.placeOfCount", { place, count: round.players.length })}
        </p>
      )}
      {botsAlone && (you.host || you.role === "player") && (
        <button type="button" class="small" onClick={() => session.send({ type: "finish" })}>
          {say("game.finishRoundOnlyBots")}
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
        {rich("game.dropped", { name: <bdi>{first.name}</bdi>, others: others.length })}
      </span>{" "}
      {first.held_until
        ? rich("game.seatKeptForSeconds", {
            seconds: <Countdown session={session} clock={first.held_until} />,
          })
        : say("game.seatIsKept")}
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
