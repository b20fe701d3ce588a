// Finds what happened on a board by comparing it with how it was last seen. That serves predicted,
// remote and replayed boards alike.
import type { Board, Lock, Piece } from "../engine/state";

export type BoardEvent =
  | { type: "move" | "turn" | "hold" | "out" | "finish" }
  | { type: "lock"; lock: Lock; fell: number; rose: number; chain: number }
  | { type: "attack"; rows: number; target: number }
  | { type: "incoming"; rows: number };

/** The totals are the highest seen, so that a prediction that is undone and made again counts once. */
export interface Seen {
  pieces: number;
  sent: number;
  received: number;
  queued: number;
  ended: boolean;
  piece: Piece | null;
  hold: number;
  target: number;
}

/** A board that is further than this from how it was seen has been replaced, not played. */
const MAX_STRIDE = 3;

export const see = (board: Readonly<Board>): Seen => ({
  pieces: board.pieces,
  sent: board.sent,
  received: board.received,
  queued: board.pending + board.received + board.attack - board.sent,
  ended: board.end !== "",
  piece: board.piece,
  hold: board.hold,
  target: board.target,
});

/** Returns what happened since `seen`, and brings `seen` up to date. */
export function observe(seen: Seen, board: Readonly<Board>): BoardEvent[] {
  const now = see(board);
  const stride = now.pieces - seen.pieces;
  const events: BoardEvent[] = [];
  if (Math.abs(stride) <= MAX_STRIDE) {
    if (stride === 0) events.push(...steering(seen, now));
    if (stride > 0 && board.last) {
      const lock = board.last;
      const fell = seen.piece ? Math.max(0, seen.piece.y - lock.piece.y) : 0;
      const rose = lock.cleared ? 0 : Math.max(0, now.received - seen.received);
      events.push({ type: "lock", lock, fell, rose, chain: board.back_to_back - 1 });
    }
    if (now.sent > seen.sent) events.push({ type: "attack", rows: now.sent - seen.sent, target: now.target });
    // Rows to dig rise without having waited, and need no warning.
    if (now.queued > seen.queued && board.pending)
      events.push({ type: "incoming", rows: now.queued - seen.queued });
    for (const total of ["pieces", "sent", "received"] as const) {
      now[total] = Math.max(now[total], seen[total]);
    }
    // In the opening a lock cancels more rows than it spends, which lowers this one.
    if (stride <= 0) now.queued = Math.max(now.queued, seen.queued);
    now.ended ||= seen.ended && stride <= 0;
  }
  if (board.end && !seen.ended) events.push({ type: board.end === "finished" ? "finish" : "out" });
  Object.assign(seen, now);
  return events;
}

function steering(before: Seen, after: Seen): BoardEvent[] {
  if (!before.piece || !after.piece) return [];
  if (after.hold !== before.hold) return [{ type: "hold" }];
  if (after.piece.rot !== before.piece.rot) return [{ type: "turn" }];
  return after.piece.x === before.piece.x ? [] : [{ type: "move" }];
}
