import type { Session } from "../../net/session";
import { usePolled } from "./usePolled";

/** The whole seconds until the room's clock reaches a tick. */
export function Countdown({ session, clock }: { session: Session; clock: number }) {
  const seconds = usePolled(() => Math.max(0, Math.ceil(session.msUntil(clock) / 1000)));
  return <b role="timer">{seconds}</b>;
}
