import type { Session } from "../../net/session";
import { usePolled } from "./usePolled";

/** The whole seconds until the room's clock reaches a tick. */
export const useSecondsUntil = (session: Session, clock: number) =>
  usePolled(() => Math.max(0, Math.ceil(session.msUntil(clock) / 1000)));

export function Countdown({ session, clock }: { session: Session; clock: number }) {
  return <b role="timer">{useSecondsUntil(session, clock)}</b>;
}
