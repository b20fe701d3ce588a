import { say } from "../lang/say";
import type { Session } from "../net/session";

/** Tells a spectator that what they see is not live. */
export function DelayNote({ session }: { session: Session }) {
  const delay = session.you.value?.delay;
  return delay ? <span class="tag">{say("host.delayedBySecondsS", { seconds: delay })}</span> : null;
}
