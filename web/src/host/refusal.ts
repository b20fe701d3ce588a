import { useLayoutEffect } from "preact/hooks";
import type { Failure } from "../net/failure";
import type { Session } from "../net/session";

/** Calls the handler for each command that is refused from now on. It keeps the first handler that it gets. */
export function useRefusals(session: Session, handler: (refusal: Failure) => void): void {
  useLayoutEffect(() => {
    const earlier = session.notice.peek();
    return session.notice.subscribe((notice) => notice && notice !== earlier && handler(notice));
  }, [session]);
}
