import { useEffect, useState } from "preact/hooks";
import { socketUrl } from "../../net/api";
import type { Join } from "../../net/messages";
import { Session } from "../../net/session";

/** A connection to a room that lasts as long as the component. Later arguments are not read. */
export function useSession(room: Parameters<typeof socketUrl>[0], join: Join): Session {
  const [session] = useState(() => new Session({ url: socketUrl(room), join }));
  useEffect(() => () => session.close(), [session]);
  return session;
}
