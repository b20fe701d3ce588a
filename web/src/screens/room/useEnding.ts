import { useState } from "preact/hooks";
import type { Session } from "../../net/session";
import { readStored, writeStored } from "../../prefs/storage";

const FOLLOWING = "following";

/**
 * Whether to show how the last match ended, and the way to put that aside. It is for whoever saw the match run or
 * was sent its last result, and a reload changes nothing.
 */
export function useEnding(session: Session) {
  const [, redraw] = useState(0);
  const room = session.room.value;
  const result = session.result.value;
  const key = `rowfall.ending.${location.pathname}`;
  const noted = readStored(key, "session");
  if (room && room.phase !== "lobby" && noted !== FOLLOWING) writeStored(key, FOLLOWING, "session");

  const told = !!result?.match_over && !result.void;
  const shown =
    !!room?.match && (noted === FOLLOWING ? told || !!room.match_winners : told && noted !== room.match);
  const dismiss = () => {
    writeStored(key, room?.match ?? null, "session");
    redraw((n) => n + 1);
  };
  return [shown, dismiss] as const;
}
