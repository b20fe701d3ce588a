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
import { useRounds } from "./useRounds";
import "./room.css";
import { say } from "../../lang/say";

interface Props {
  session: Session;
  /** Absent for the holder of a watch link. */
  code?: string;
  title?: Inside["title"];
  onLeave(): void;
  /** Takes the place of the usual result, once a room's only match is decided. */
  ending?(inside: Inside): ComponentChildren;
}

function Connecting({ session, onLeave }: Props) {
  const delay = session.you.value?.delay;
  useTitle(say("room.connecting"));
  return (
    <Notice title={delay ? say("room.broadcastIsOnItsWay") : say("common.connecting")}>
      <p class="dim">
        {delay ? say("room.spectatorsSeeThisRoom", { seconds: delay }) : say("room.ifThisTakesLong")}
      </p>
      <button type="button" onClick={onLeave}>
        {say("common.cancel")}
      </button>
    </Notice>
  );
}

function Trouble({ session }: { session: Session }) {
  const stalled = usePolled(() => session.round.value?.stalled);
  const words = [
    session.status.value === "reconnecting"
      ? say("common.connectionLostReconnectingByItself")
      : stalled && say("room.serverIsNotAnswering"),
    stalled && say("room.yourMovesAreNotTaken"),
  ].filter(Boolean);
  return <div role="alert">{words.length > 0 && <p class="reconnecting">{words.join(" ")}</p>}</div>;
}

/** A room from the inside: its lobby, or its round and the result that follows. */
export function Room({ ending, ...props }: Props) {
  const { session } = props;
  const [showsEnding, dismiss] = useEnding(session);
  const [onLeave, question] = useLeaving(session, props.onLeave);
  const rounds = useRounds(session);
  useCues(session);

  const room = session.room.value;
  const you = session.you.value;
  if (!room || !you) return <Connecting {...props} />;

  const inside = { ...props, room, you, rounds, onLeave };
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
