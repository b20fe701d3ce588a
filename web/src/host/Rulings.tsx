import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Session } from "../net/session";
import { Icon, IconButton } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import { putToolsAway } from "./HostTools";
import type { Ruling } from "./tools/RefereeDialog";

const RefereeDialog = lazy(async () => (await import("../screens/deferred")).RefereeDialog);

/** The host's way to stop a running match, and to let it go on. */
export function PauseButton({ session }: { session: Session }) {
  const room = session.room.value;
  if (!session.you.value?.host || room?.settings.mode !== "match" || room.phase === "lobby") return null;
  if (room.phase !== "paused")
    return (
      <IconButton icon="pause" label={say("host.pause")} onClick={() => session.send({ type: "pause" })} />
    );
  const label = say("common.resume");
  const resume = () => session.send({ type: "resume" });
  return (
    <button type="button" class="primary square" aria-label={label} title={label} onClick={resume}>
      <Icon name="play" />
    </button>
  );
}

/** A button for each ruling that the host can make now. */
export function Rulings({ session }: { session: Session }) {
  const [open, setOpen] = useState<Ruling | null>(null);
  const room = session.room.value;
  const result = session.result.value;
  if (!room || !session.you.value?.host || room.settings.mode !== "match") return null;
  const running = room.phase !== "lobby";
  if (!running && !result && !room.settings.refereed) return null;

  const rulings: [Ruling, string][] = [["score", say("host.setScore")]];
  if (room.round) rulings.unshift(["void", say("host.voidRound")]);
  else if (result && !result.void) rulings.unshift(["take_back", say("host.voidLastRound")]);
  if (running) rulings.push(["end", say("host.endMatch")]);

  function close() {
    setOpen(null);
    putToolsAway();
  }

  return (
    <>
      {rulings.map(([ruling, label]) => (
        <button key={ruling} type="button" onClick={() => setOpen(ruling)}>
          {label}
        </button>
      ))}
      {open && <RefereeDialog session={session} room={room} open={open} rulings={rulings} onClose={close} />}
    </>
  );
}
