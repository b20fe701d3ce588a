import type { Session } from "../net/session";
import { ownToken } from "../screens/identity";

/** Where somebody was met, which is what the server can attach to a report of them. */
export interface Scene {
  code?: string;
  line?: { n: number; text: string };
  /** A finished round, and the ids of its players. */
  round?: { id: string; players: (string | undefined)[] };
}

export function sceneOf(session: Session): Scene {
  const result = session.result.value;
  return {
    code: session.code,
    round: result ? { id: result.round, players: result.standings.map(({ id }) => id) } : undefined,
  };
}

/** A watch link has no identity to act with, and a second tab's guest has no account. */
export function canActOn(session: Session, other: { id: string; bot?: number }): boolean {
  const own = session.welcome.value;
  return !!own?.token && own.token === ownToken() && !other.bot && !!other.id && other.id !== own.id;
}
