// Turns presses and releases into a round's actions. It reads no clock and knows no device.
import { fits } from "../engine/board";
import { gravityOf } from "../engine/gravity";
import type { Round } from "../engine/round";
import { type Action, type Lock, TICK_RATE } from "../engine/state";
import type { Control } from "../prefs/bindings";
import type { Prefs } from "../prefs/schema";

export type Tuning = Pick<
  Prefs,
  "das" | "arr" | "softDrop" | "dasCut" | "dasCancel" | "safeLock" | "earlyTurn" | "earlyHold"
>;

/** A piece that has locked, with what it took to steer it. */
export interface Placement {
  /** How many had locked before it. */
  readonly index: number;
  /** The stack that it was played on. */
  readonly cells: Uint8Array;
  readonly lock: Lock;
  /** Moves, turns and soft drops since it entered. A key that is held is one. */
  readonly presses: number;
}

const TICK_MS = 1000 / TICK_RATE;
const MIN_SOFT_ROWS_PER_SECOND = 20;

/** A hard drop this soon after a piece locked by itself was meant for that piece. */
const DROP_GUARD_MS = 7 * TICK_MS;

/** Of a longer gap between calls, only the end is played, which bounds the work and the burst of actions. */
const MAX_CATCH_UP_MS = 1000;

/** What can act early, in the order that it does: a turn is meant for the piece that a hold brings. */
const EARLY: Control[] = ["hold", "cw", "ccw", "flip"];

const OFFSETS = { left: [-1, 0], right: [1, 0], soft: [0, -1] } as const;
type Move = keyof typeof OFFSETS;

/** Whether a control goes on acting while it is held. */
export function repeats(control: Control): control is Move {
  return control in OFFSETS;
}

interface Press {
  readonly source: string;
  readonly control: Control;
  /** False until its first action, which waits for the end of a countdown. */
  acted: boolean;
  /** When it next repeats. A blocked repeat stays due, and so happens as soon as there is room. */
  due: number;
}

/**
 * Time passes here in steps of a millisecond, whatever the rate of the calls, so the same events give the
 * same actions on any screen. An event from before the last call acts now, and repeats from its own time.
 */
export class Handling {
  private presses: Press[] = [];
  private now = Number.NEGATIVE_INFINITY;
  private repeatFrom = Number.NEGATIVE_INFINITY;
  private dropFrom = Number.NEGATIVE_INFINITY;
  private dropWaits = false;
  private seen: { pieces: number; held: boolean; rot: number | undefined; cells: Uint8Array } | undefined;
  /** What waits to act on a new piece. */
  private readonly early = new Set<Control>();
  /** The presses that have steered this piece. */
  private readonly used = new Set<object>();

  constructor(
    private readonly round: Round,
    private readonly tuning: () => Tuning,
    private readonly onPlaced?: (placement: Placement) => void,
  ) {}

  /** A source names one key, button or finger. Pressing one that is down does nothing. */
  press(source: string, control: Control, time: number): void {
    if (this.presses.some((press) => press.source === source)) return;
    this.advance(time);
    const wait = control === "soft" ? this.softInterval() : this.tuning().das;
    this.presses.push({ source, control, acted: this.keepForNextPiece(control), due: time + wait });
    this.step();
  }

  release(source: string, time: number): void {
    if (!this.presses.some((press) => press.source === source)) return;
    this.advance(time);
    const leader = this.latest("left", "right");
    this.presses = this.presses.filter((press) => press.source !== source);
    const heir = this.latest("left", "right");
    const { das, arr, dasCancel } = this.tuning();
    if (heir && heir !== leader) heir.due = Math.max(heir.due, time + (dasCancel ? das : arr));
  }

  releaseAll(): void {
    this.presses = [];
    this.early.clear();
  }

  /** Acts once, without holding anything. */
  tap(control: Control, time: number): void {
    this.advance(time);
    const running = this.step();
    if (!this.keepForNextPiece(control) && running) this.perform(control);
  }

  /** Plays the repeats that fall due up to a time. */
  advance(time: number): void {
    const from = Number.isFinite(this.now) ? Math.max(this.now, time - MAX_CATCH_UP_MS) : time;
    for (let ms = Math.floor(from) + 1; ms <= time; ms++) {
      this.now = ms;
      this.step();
    }
    this.now = Math.max(this.now, time);
  }

  /** Does all that is due now, and reports whether play is running. */
  private step(): boolean {
    if (this.round.startsIn(this.now) > 0) return false;
    this.round.advance(this.now);
    this.observe(false);
    for (const press of this.presses) {
      if (press.acted) continue;
      press.acted = true;
      const sideways = press.control === "left" || press.control === "right";
      if (sideways && press !== this.latest("left", "right")) continue;
      this.perform(press.control, press);
      if (press.due < this.now) press.due = this.now + this.interval(press.control);
      this.repeat();
    }
    this.repeat();
    return true;
  }

  private repeat(): void {
    const shift = this.latest("left", "right");
    if (shift && this.now >= this.repeatFrom) this.repeatMove(shift);
    const soft = this.latest("soft");
    if (soft) this.repeatMove(soft);
  }

  private repeatMove(press: Press): void {
    const move = press.control as Move;
    while (press.acted && press.due <= this.now && this.hasRoom(move)) {
      const interval = this.interval(move);
      const before = this.board?.piece;
      this.used.add(press);
      this.act(interval > 0 ? move : move === "soft" ? "sonic" : `${move}_wall`);
      const after = this.board?.piece;
      // A round whose tick is full keeps the action for the next one.
      const deferred = before?.x === after?.x && before?.y === after?.y;
      // A punctual repeat keeps its fraction of a millisecond, and a late one starts a new beat.
      const beat = this.now - press.due < 1 ? press.due : this.now;
      press.due = beat + (deferred ? Math.max(interval, TICK_MS) : interval);
    }
  }

  private earlyMode(control: Control) {
    return EARLY.includes(control) && this.tuning()[control === "hold" ? "earlyHold" : "earlyTurn"];
  }

  /** Keeps an early tap, and says whether it is one: there is no piece, or the first has yet to be let go. */
  private keepForNextPiece(control: Control): boolean {
    const { board } = this;
    const waits = !board?.piece || (board.tick === 0 && this.round.startsIn(this.now) > 0);
    const kept = waits && this.earlyMode(control) === "tap";
    if (kept) this.early.add(control);
    return kept;
  }

  private perform(control: Control, press = {}): void {
    if (control !== "hard" && control !== "hold") this.used.add(press);
    const allowed = repeats(control)
      ? this.hasRoom(control)
      : control !== "hard" || this.now >= this.dropFrom || !this.tuning().safeLock;
    if (allowed) this.act(control);
  }

  private act(action: Action): void {
    // A tick takes one hard drop, and keeps a second for the next.
    if (action === "hard" && this.board?.control.dropped) this.dropWaits = true;
    this.round.act(action, this.now);
    this.observe(action === "hard");
  }

  /** Takes in what has happened to the board, and gives a new piece what waits for it. */
  private observe(dropped: boolean): void {
    this.follow(dropped);
    if (this.early.size === 0 || !this.board?.piece) return;
    for (const control of EARLY) if (this.early.delete(control)) this.perform(control);
  }

  /** Starts the pauses that follow a turn, a spawn, and a lock that the player did not ask for. */
  private follow(dropped: boolean): void {
    const { board, seen } = this;
    if (!board) return;
    const { pieces, last: lock } = board;
    const { held } = board.control;
    const rot = board.piece?.rot;
    if (seen?.pieces === pieces && seen.held === held && seen.rot === rot) return;
    this.seen = { pieces, held, rot, cells: board.cells.slice() };
    if (!seen) return;
    this.repeatFrom = this.now + this.tuning().dasCut;
    if (lock && pieces === seen.pieces + 1) {
      this.onPlaced?.({ index: seen.pieces, cells: seen.cells, lock, presses: this.used.size });
    }
    if (pieces > seen.pieces || (held && !seen.held)) this.beginPiece(held);
    if (pieces <= seen.pieces) return;
    if (!dropped && !this.dropWaits) this.dropFrom = this.now + DROP_GUARD_MS;
    this.dropWaits = false;
  }

  private beginPiece(fromHold: boolean): void {
    this.used.clear();
    for (const { control, acted } of this.presses) {
      const spent = fromHold && control === "hold";
      if (acted && !spent && this.earlyMode(control) === "hold") this.early.add(control);
    }
  }

  private hasRoom(move: Move): boolean {
    const { board } = this;
    if (!board?.piece) return false;
    const { piece } = board;
    const [dx, dy] = OFFSETS[move];
    return fits(board, this.round.rules, { ...piece, x: piece.x + dx, y: piece.y + dy });
  }

  /** The time between repeats, where 0 means all the way at once. */
  private interval(control: Control): number {
    return control === "soft" ? this.softInterval() : this.tuning().arr;
  }

  private softInterval(): number {
    const { softDrop } = this.tuning();
    if (softDrop === "instant") return 0;
    const { board, round } = this;
    const gravity = board ? gravityOf(board, round.rules, round.tables) * TICK_RATE : 0;
    return 1000 / Math.max(softDrop * gravity, MIN_SOFT_ROWS_PER_SECOND);
  }

  private latest(...controls: Control[]): Press | undefined {
    return this.presses.findLast((press) => controls.includes(press.control));
  }

  private get board() {
    const { round } = this;
    return round.seat === null ? undefined : round.board(round.seat);
  }
}
