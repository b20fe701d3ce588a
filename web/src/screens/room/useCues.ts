import { useSignalEffect } from "@preact/signals";
import { useRef } from "preact/hooks";
import type { Session } from "../../net/session";
import { play } from "../../sound/play";
import { toast } from "../../ui/Toasts";

/** Answers a room's events with toasts and sounds. */
export function useCues(session: Session) {
  useSignalEffect(() => {
    const notice = session.notice.value;
    // The settings form shows its own refusals, beside the field at fault.
    if (notice && notice.code !== "bad_settings") toast(notice.message, "error");
  });

  useSignalEffect(() => {
    const result = session.result.value;
    const own = result?.standings.find(({ id }) => id === session.welcome.peek()?.id);
    if (!result || result.void || !own) return;
    const solo = session.room.peek()?.settings.mode !== "match";
    play((solo ? own.end === "finished" : result.winners.includes(own.seat)) ? "win" : "lose");
  });

  const seated = useRef(Infinity);
  useSignalEffect(() => {
    const count = session.room.value?.players.length ?? Infinity;
    if (count > seated.current) play("join");
    seated.current = count;
  });
}
