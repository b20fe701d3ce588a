import { useEffect, useState } from "preact/hooks";
import { socketUrl } from "../../net/api";
import { Session } from "../../net/session";
import type { Join } from "../../net/wire";

/** A connection to a room that lasts as long as the component. Later arguments are not read. */
export function useSession(room: Parameters<typeof socketUrl>[0], join: Join): Session {
  const [session] = useState(() => new Session({ url: socketUrl(room), join, ...room }));
  useEffect(() => () => session.close(), [session]);
  return session;
}
