import type { Session } from "../../net/session";
import { Stage } from "../../play/Stage";
import { useTitle } from "../router";
import { explain } from "./Failed";
import { awaited, lastWord } from "./situation";
import "./caster.css";
import { say } from "../../lang/say";

function caption(session: Session): string | undefined {
  const failure = session.failure.value;
  const room = session.room.value;
  const result = session.result.value;
  if (failure) return explain(failure)[0];
  if (session.status.value === "reconnecting") return say("room.reconnecting");
  if (!room) return say("common.connecting");
  const outcome = lastWord(room, result);
  if (outcome) return outcome;
  if (room.phase === "paused") return say("common.paused");
  if (room.phase !== "lobby") return;
  return room.players.length === 2
    ? room.players.map(({ name }) => name).reduce((one, other) => say("common.versus", { one, other }))
    : awaited(room);
}

/** A room for a broadcast: boards and one caption on a transparent page, with nothing to click. */
export function Caster({ session, order }: { session: Session; order?: number[] }) {
  useTitle(say("common.casterView"));
  const round = session.round.value;
  const text = caption(session);
  return (
    <main class="caster" data-phase={session.room.value?.phase}>
      {round && (
        <Stage
          round={round}
          view={{ kind: "caster", order }}
          seated={session.room.value?.players}
          pings={session.pings.value}
          onFocus={(seats) => session.send({ type: "focus", seats })}
        />
      )}
      {text && <h1>{text}</h1>}
    </main>
  );
}
