import { useState } from "preact/hooks";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";
import { lazy } from "../ui/lazy";
import type { Ruling } from "./tools/RefereeDialog";
import "./referee.css";
import { say } from "../lang/say";

const RefereeDialog = lazy(async () => (await import("../screens/deferred")).RefereeDialog);

/** The host's hold on a match. For a host who plays, and on a narrow screen, the rulings fold into one button. */
export function RefereeBar({ session }: { session: Session }) {
  const [open, setOpen] = useState<Ruling | "menu" | null>(null);
  const room = session.room.value;
  const you = session.you.value;
  const result = session.result.value;
  if (!room || !you?.host || room.settings.mode !== "match") return null;
  const running = room.phase !== "lobby";
  if (!running && !result && !room.settings.refereed) return null;

  const rulings: [Ruling, string][] = [["score", say("host.setScore")]];
  if (room.round) rulings.unshift(["void", say("host.voidRound")]);
  else if (result && !result.void) rulings.unshift(["take_back", say("host.voidLastRound")]);
  if (running) rulings.push(["end", say("host.endMatch")]);

  const paused = room.phase === "paused";
  const plays = you.role === "player";
  const style = plays ? "small quiet" : "small";
  return (
    <fieldset class="referee" aria-label={say("host.referee")}>
      {running && (
        <button
          type="button"
          class={paused ? "small primary" : style}
          aria-label={paused ? say("common.resume") : say("host.pause")}
          onClick={() => session.send({ type: paused ? "resume" : "pause" })}
        >
          <Icon name={paused ? "play" : "pause"} />
          <span>{paused ? say("common.resume") : say("host.pause")}</span>
        </button>
      )}
      {[...(plays ? [] : rulings), ["menu", say("host.referee")] as const].map(([ruling, label]) => (
        <button key={ruling} type="button" class={style} data-ruling={ruling} onClick={() => setOpen(ruling)}>
          {label}
        </button>
      ))}
      {open && (
        <RefereeDialog
          session={session}
          room={room}
          open={open}
          rulings={rulings}
          onOpen={setOpen}
          onClose={() => setOpen(null)}
        />
      )}
    </fieldset>
  );
}
