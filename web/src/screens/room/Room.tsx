import type { ComponentChildren } from "preact";
import type { Session } from "../../net/session";
import { RatedRoom } from "../../quick/RatedRoom";
import { Notice } from "../../ui/Notice";
import { Game } from "../game/Game";
import { SoloGame } from "../game/SoloGame";
import { Lobby } from "../lobby/Lobby";
import { useTitle } from "../router";
import type { Inside } from "./Bar";
import { useCues } from "./useCues";
import { useEnding } from "./useEnding";
import { useLeaving } from "./useLeaving";
import { usePolled } from "./usePolled";
import "./room.css";

interface Props {
  session: Session;
  /** Absent for the holder of a watch link. */
  code?: string;
  onLeave(): void;
  /** Takes the place of the usual result, once a room's only match is decided. */
  ending?(inside: Inside): ComponentChildren;
}

function Connecting({ session, onLeave }: Props) {
  const delay = session.you.value?.delay;
  useTitle("Connecting");
  return (
    <Notice title={delay ? "The broadcast is on its way" : "Connecting…"}>
      <p class="dim">
        {delay
          ? `Spectators see this room ${delay} seconds late.`
          : "If this takes long, check your connection."}
      </p>
      <button type="button" onClick={onLeave}>
        Cancel
      </button>
    </Notice>
  );
}

function Trouble({ session }: { session: Session }) {
  const stalled = usePolled(() => session.round.value?.stalled);
  const words = [
    session.status.value === "reconnecting"
      ? "Connection lost. Reconnecting by itself…"
      : stalled && "The server is not answering.",
    stalled && "Your moves are not taken until it is back.",
  ].filter(Boolean);
  return <div role="alert">{words.length > 0 && <p class="reconnecting">{words.join(" ")}</p>}</div>;
}

/** A room from the inside: its lobby, or its round and the result that follows. */
export function Room({ ending, ...props }: Props) {
  const { session } = props;
  const [showsEnding, dismiss] = useEnding(session);
  const [onLeave, question] = useLeaving(session, props.onLeave);
  useCues(session);

  const room = session.room.value;
  const you = session.you.value;
  if (!room || !you) return <Connecting {...props} />;

  const inside = { ...props, room, you, onLeave };
  const finale = room.decided && ending?.(inside);
  return (
    <div class="room" data-phase={room.phase}>
      {room.rated ? (
        <RatedRoom {...inside} />
      ) : room.settings.mode !== "match" && you.role === "player" ? (
        <SoloGame {...inside} />
      ) : room.phase !== "lobby" || showsEnding || finale ? (
        <Game {...inside} onDismiss={dismiss} ending={finale || undefined} />
      ) : (
        <Lobby {...inside} />
      )}
      <Trouble session={session} />
      {question}
    </div>
  );
}
