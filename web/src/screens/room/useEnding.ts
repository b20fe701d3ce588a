import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { Session } from "../../net/session";
import type { Room } from "../../net/wire";
import { readStored, writeStored } from "../../prefs/storage";

const FOLLOWING = "following";

/** Whether the next match would be played on other terms than were on show before. */
function termsDiffer(before: Room, now: Room): boolean {
  const moved = now.players.some(({ id, team, handicap }) =>
    before.players.some((old) => old.id === id && (old.team !== team || old.handicap !== handicap)),
  );
  return moved || JSON.stringify(before.settings) !== JSON.stringify(now.settings);
}

/**
 * Whether to show how the last match ended, and the way to put that aside. It is for whoever saw the match run or
 * was sent its last result, and a reload changes nothing.
 */
export function useEnding(session: Session) {
  const [key] = useState(`rowfall.ending.${location.pathname}`);
  const [, redraw] = useState(0);
  const putAside = () => writeStored(key, session.room.peek()?.match ?? null, "session");
  useLayoutEffect(() => putAside, []);

  const room = session.room.value;
  const before = useRef<Room | null>(null);
  if (room && room !== before.current) {
    if (room.phase !== "lobby") writeStored(key, FOLLOWING, "session");
    // Nobody may agree to a rematch without seeing its terms, which the lobby shows. The host has set them.
    else if (before.current && termsDiffer(before.current, room) && !session.you.peek()?.host) putAside();
  }
  before.current = room;

  const noted = readStored(key, "session");
  const result = session.result.value;
  const told = !!result?.match_over && !result.void;
  const shown =
    !!room?.match && (noted === FOLLOWING ? told || !!room.match_winners : told && noted !== room.match);
  const dismiss = () => {
    putAside();
    redraw((n) => n + 1);
  };
  return [shown, dismiss] as const;
}
