import { ghostOf } from "../src/engine/board";
import type { Action, Board, Piece, Rules } from "../src/engine/state";
import type { LiveRound } from "../src/net/live";
import type { Session } from "../src/net/session";
import { choosePlacement } from "./player";

const TICKS_PER_ACTION = 3;

/** What a lock left behind. */
export interface Outcome {
  piece: Piece | undefined;
  cells: string;
}

export interface SeenLock extends Outcome {
  time: number;
  byTimer: boolean;
  garbageRose: boolean;
}

export const outcomeOf = (board: Readonly<Board>): Outcome => ({
  piece: board.last?.piece,
  cells: board.cells.join(""),
});

/** Names a board's last lock. */
export const lockName = (round: LiveRound, seat: number, board: Readonly<Board>) =>
  `${round.id} seat ${seat} piece ${board.pieces}`;

/** Names what a hard drop would do to a board: which piece it is, and where it would land on what stack. */
export const dropOf = (board: Readonly<Board>, rules: Rules) =>
  JSON.stringify([
    board.pieces,
    ghostOf(board, rules),
    board.cells.map(Math.sign).join("").replace(/0+$/, ""),
  ]);

/** Plays a session frame by frame, as a person would, and notes where each piece was first seen to lock. */
export class Contestant {
  readonly seen = new Map<string, SeenLock>();
  /** Each hard drop that it made, as its screen stood, after the round's id. */
  readonly drops = new Set<string>();
  /** An idle contestant presses no keys, but its frames go on. */
  idle = false;
  /** The share of pieces that are left to the timer, with a last move just as it runs out. */
  lingering = 0.2;

  /** Actions, and numbers of ticks to wait. */
  private plan: (Action | number)[] = [];
  private plannedAfter = "";
  private wakeAt = 0;

  constructor(
    readonly session: Session,
    private readonly random: () => number,
  ) {}

  frame(time: number): void {
    const round = this.session.round.value;
    if (!round || round.seat === null) return;
    const { seat } = round;
    this.observe(round, seat, time);
    const board = round.board(seat);
    if (this.idle || !board?.piece || round.startsIn(time) > 0) return;

    if (this.plannedAfter !== lockName(round, seat, board)) {
      this.plannedAfter = lockName(round, seat, board);
      this.plan = this.makePlan(round, board);
      this.wakeAt = round.tick + 8 * this.random();
    }
    if (round.tick < this.wakeAt) return;
    const next = this.plan.shift();
    if (typeof next === "string") this.observe(round, seat, time, next);
    this.wakeAt = round.tick + (typeof next === "number" ? next : 2 * TICKS_PER_ACTION * this.random());
  }

  private makePlan({ rules, tables }: LiveRound, board: Readonly<Board>): (Action | number)[] {
    const plan = choosePlacement(board, rules, tables, { ticksPerAction: TICKS_PER_ACTION });
    if (this.random() >= this.lingering) return plan;
    const wait = rules.lock_delay - 12 + 10 * this.random();
    return [...plan.slice(0, -1), "sonic", wait, this.random() < 0.5 ? "left" : "right"];
  }

  /** Advances the round, or takes an action in it, and notes the lock that this leads to. */
  private observe(round: LiveRound, seat: number, time: number, action?: Action): void {
    const { pieces, received } = round.board(seat) ?? { pieces: 0, received: 0 };
    if (action === "hard") this.drops.add(`${round.id} ${dropOf(round.board(seat), round.rules)}`);
    if (action) round.act(action, time);
    else round.advance(time);
    const board = round.board(seat);
    if (!board || board.pieces <= pieces || this.seen.has(lockName(round, seat, board))) return;
    const how = { time, byTimer: !action, garbageRose: board.received > received };
    this.seen.set(lockName(round, seat, board), { ...outcomeOf(board), ...how });
  }
}
