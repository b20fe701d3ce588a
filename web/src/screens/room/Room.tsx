import { useState } from "preact/hooks";
import type { Session } from "../../net/session";
import type { Result } from "../../net/wire";
import { RatedRoom } from "../../quick/RatedRoom";
import { Notice } from "../../ui/Notice";
import { Game } from "../game/Game";
import { SoloGame } from "../game/SoloGame";
import { Lobby } from "../lobby/Lobby";
import { useTitle } from "../router";
import { useCues } from "./useCues";
import "./room.css";

interface Props {
  session: Session;
  /** Absent for the holder of a watch link. */
  code?: string;
  onLeave(): void;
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

/** A room from the inside: its lobby, or its round and the result that follows. */
export function Room(props: Props) {
  const { session } = props;
  const [dismissed, dismiss] = useState<Result | null>(null);
  useCues(session);

  const room = session.room.value;
  const you = session.you.value;
  const result = session.result.value;
  if (!room || !you) return <Connecting {...props} />;

  const showsResult = result?.match_over && !result.void && result !== dismissed;
  const inside = { ...props, room, you };
  return (
    <div class="room" data-phase={room.phase}>
      {room.rated ? (
        <RatedRoom {...inside} />
      ) : room.settings.mode !== "match" && you.role === "player" ? (
        <SoloGame {...inside} />
      ) : room.phase !== "lobby" || showsResult ? (
        <Game {...inside} onDismiss={() => dismiss(result)} />
      ) : (
        <Lobby {...inside} />
      )}
      <div role="alert">
        {session.status.value === "reconnecting" && (
          <p class="reconnecting">Connection lost. Reconnecting by itself…</p>
        )}
      </div>
    </div>
  );
}
