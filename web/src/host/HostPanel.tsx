import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import "./panel.css";
import { rich, say } from "../lang/say";

const RoomDialog = lazy(async () => (await import("../screens/deferred")).RoomDialog);

/** The way into a room's settings, which only its host can change, and the host's ways to start at once or later. */
export function HostPanel({ session, code }: { session: Session; code?: string }) {
  const [open, setOpen] = useState(false);
  const room = session.room.value;
  if (!room) return null;
  // A new match would wipe the result that a tournament is about to read.
  const starter = session.you.value?.host && room.phase === "lobby" && !room.decided;
  const canStart = starter && room.players.filter((player) => player.connected).length > 1;
  return (
    <>
      <button
        type="button"
        class="room-settings-button"
        aria-label={say("common.roomSettings")}
        onClick={() => setOpen(true)}
      >
        <Icon name="settings" />
        <span>{rich("host.settingsButton", { wide: (text) => <span>{text}</span> })}</span>
      </button>
      {canStart && (
        <button type="button" onClick={() => session.send({ type: "start_now" })}>
          <Icon name="play" />
          {say("host.startNow")}
        </button>
      )}
      {starter && (
        <button
          type="button"
          aria-pressed={!!room.held}
          onClick={() => session.send({ type: "hold_start", held: !room.held })}
        >
          <Icon name="pause" />
          {say("host.holdStart")}
        </button>
      )}
      {open && <RoomDialog session={session} code={code} onClose={() => setOpen(false)} />}
    </>
  );
}
