import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";

const RoomDialog = lazy(async () => (await import("../screens/deferred")).RoomDialog);

/** The way into a room's settings, which only its host can change. */
export function RoomSettingsButton({ session, code }: { session: Session; code: string }) {
  const [open, setOpen] = useState(false);
  return (
    <>
      <button type="button" class="room-settings-button" onClick={() => setOpen(true)}>
        <Icon name="settings" />
        {say("common.roomSettings")}
      </button>
      {open && <RoomDialog session={session} code={code} onClose={() => setOpen(false)} />}
    </>
  );
}

/** The host's ways to start a match at once, or later. */
export function StartButtons({ session }: { session: Session }) {
  const room = session.room.value;
  // A new match would wipe the result that a tournament is about to read.
  if (!session.you.value?.host || room?.phase !== "lobby" || room.decided) return null;
  return (
    <>
      {room.players.filter((player) => player.connected).length > 1 && (
        <button type="button" onClick={() => session.send({ type: "start_now" })}>
          <Icon name="play" />
          {say("host.startNow")}
        </button>
      )}
      <button
        type="button"
        aria-pressed={!!room.held}
        onClick={() => session.send({ type: "hold_start", held: !room.held })}
      >
        <Icon name="pause" />
        {say("host.holdStart")}
      </button>
    </>
  );
}
