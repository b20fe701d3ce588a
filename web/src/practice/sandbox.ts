import { batch, type Signal, signal } from "@preact/signals";
import { apply } from "../engine/action";
import { queuedRows } from "../engine/garbage";
import { endless, ticker } from "../engine/practice";
import type { Round } from "../engine/round";
import { spawn } from "../engine/spawn";
import { type Board, copyGame, type Kind, MAX_WIDTH, type Rules, TICK_RATE } from "../engine/state";
import { step } from "../engine/step";
import { say } from "../lang/say";
import { atRest, MAX_INCOMING_ROWS, type Position, Sequence } from "./position";

/** How many steps can be undone. */
export const MAX_HISTORY = 1000;
const LARGEST_ATTACK = 4;

/** What is the player's to choose, and no part of a position. */
export interface Conditions {
  /** In millionths of a row a tick, or null for the rules' own. At 0 a piece does not lock by itself either. */
  gravity: number | null;
  /** Rows of garbage a minute. */
  rate: number;
  /** Each row of garbage has a hole of its own. */
  messy: boolean;
}

function rulesUnder(settings: Rules, { gravity }: Conditions): Rules {
  const rules = endless(settings);
  if (gravity === null) return rules;
  return {
    ...rules,
    gravity: "fixed",
    gravity_rate: gravity,
    lock_delay: gravity ? rules.lock_delay : Infinity,
  };
}

const below = (n: number) => Math.floor(Math.random() * n);

/** A board to play and to change, in which each piece and each change is a step that can be undone. */
export class Sandbox {
  /** The step that is being played. */
  readonly position: Signal<Position>;
  /** Each jump makes a new one, so that the stage starts afresh and does not act it out. */
  readonly round: Signal<Round>;
  readonly over = signal(false);

  private at: number;
  /** The step that a restart goes back to: the first to be shown, or the latest change. */
  private start: Position;
  private board!: Board;
  private rules!: Rules;
  private dealt = 0;
  /** After a jump time stands still, until the first action. */
  private waits = true;
  /** Garbage that the rate has earned, and how much the next attack takes. */
  private owed = 0;
  private attackSize = 1;

  constructor(
    private history: Position[],
    private conditions: Conditions,
    at = history.length - 1,
  ) {
    this.at = at;
    this.start = history[at] as Position;
    this.position = signal(this.start);
    this.load();
    this.round = signal(this.newRound());
  }

  get canUndo(): boolean {
    return this.at > 0 || this.over.value;
  }

  get canRedo(): boolean {
    return this.at < this.history.length - 1;
  }

  /** The position as it is now, which a hold or garbage may have changed since the step began. */
  now(): Position {
    const position = this.position.peek();
    return this.board.end ? position : { ...position, board: atRest(this.board), dealt: this.dealt };
  }

  /** Takes back a hold or a fatal piece if there is one, and otherwise a step. */
  undo(): void {
    const { pieces, control } = this.position.peek().board;
    const begun = this.board.pieces !== pieces || this.board.control.held !== control.held;
    this.jump(begun ? this.at : Math.max(this.at - 1, 0));
  }

  redo(): void {
    if (this.canRedo) this.jump(this.at + 1);
  }

  restart(): void {
    const at = this.history.indexOf(this.start);
    if (at >= 0) this.jump(at);
    else this.open([this.start]);
  }

  /** Adds steps, and goes to the first of them. */
  open(positions: Position[]): void {
    this.record(...positions);
    this.start = positions[0] as Position;
    this.jump(this.history.length - positions.length);
  }

  edit(change: Partial<Board>): void {
    const now = this.now();
    this.open([{ ...now, board: { ...now.board, ...change } }]);
  }

  /** Random pieces follow these. */
  setQueue(next: Kind[]): void {
    const now = this.now();
    this.open([{ ...now, board: { ...now.board, next }, sequence: new Sequence(), dealt: 0 }]);
  }

  /** A cell that continues a stroke is undone with it. */
  paint(x: number, y: number, kind: Kind, continues: boolean): void {
    const now = this.now();
    const cells = now.board.cells.slice();
    cells[y * MAX_WIDTH + x] = kind;
    if (!continues) {
      this.edit({ cells });
      return;
    }
    this.start = { ...now, board: { ...now.board, cells } };
    this.history[this.at] = this.start;
    this.position.value = this.start;
    this.load();
  }

  /** Queues garbage that is ready to rise. */
  attack(rows: number): void {
    const board = copyGame<Board>(this.now().board);
    this.queueGarbage(board, rows, board.tick);
    this.edit({ garbage: board.garbage });
  }

  setConditions(conditions: Conditions): void {
    this.conditions = conditions;
    Object.assign(this.rules, rulesUnder(this.position.peek().settings, conditions));
  }

  private record(...positions: Position[]): void {
    this.history = [...this.history.slice(0, this.at + 1), ...positions].slice(-MAX_HISTORY - 1);
  }

  private jump(at: number): void {
    this.at = at;
    batch(() => {
      this.position.value = { ...(this.history[at] as Position) }; // a new value, even at the same step
      this.rules = rulesUnder(this.position.value.settings, this.conditions);
      this.load();
      this.round.value = this.newRound();
    });
  }

  private load(): void {
    const { board, dealt, settings } = this.position.peek();
    this.rules ??= rulesUnder(settings, this.conditions);
    this.board = copyGame<Board>(board);
    this.dealt = dealt;
    this.waits = true;
    this.deal();
    spawn(this.board, this.rules, this.board.next.shift());
    this.settle(this.board.pieces);
  }

  private deal(): void {
    const { next } = this.board;
    const { sequence } = this.position.peek();
    while (next.length <= this.rules.previews) next.push(sequence.at(this.dealt++, this.rules));
  }

  /** Follows a change to the board, which had locked so many pieces before. */
  private settle(pieces: number): void {
    const { board } = this;
    this.deal();
    board.pending = queuedRows(board);
    board.due = queuedRows(board, board.tick);
    this.over.value = board.end !== "";
    if (board.end || board.pieces === pieces) return;
    const now = this.now();
    this.record(now);
    this.at = this.history.length - 1;
    this.position.value = now;
  }

  private queueGarbage(board: Board, rows: number, ready: number): void {
    const taken = Math.min(rows, MAX_INCOMING_ROWS - queuedRows(board));
    const size = this.conditions.messy ? 1 : taken;
    for (let left = taken; left > 0; left -= size) {
      board.garbage.push({ rows: size, hole: below(this.rules.width), from: 0, ready });
    }
  }

  private tick(): void {
    const { board, rules } = this;
    const { pieces } = board;
    if (this.waits || board.end) return;
    step(board, { rules, tables: this.position.peek().tables });
    this.owed += this.conditions.rate / (60 * TICK_RATE);
    if (this.owed >= this.attackSize) {
      this.queueGarbage(board, this.attackSize, board.tick + rules.garbage_delay);
      this.owed -= this.attackSize;
      this.attackSize = 1 + below(LARGEST_ATTACK);
    }
    this.settle(pieces);
  }

  private newRound(): Round {
    const ruleset = { rules: this.rules, tables: this.position.peek().tables };
    const advance = ticker(() => this.tick());
    const board = () => this.board;
    return {
      ...ruleset,
      players: [{ seat: 0, id: "", name: say("common.practice"), wins: 0 }],
      seat: 0,
      takesGarbage: true,
      get tick() {
        return board().tick;
      },
      board: (seat) => (seat === 0 ? this.board : undefined),
      startsIn: () => 0,
      advance,
      act: (action, time) => {
        advance(time);
        this.waits = false;
        let { pieces } = this.board;
        for (; !apply(this.board, ruleset, action); { pieces } = this.board) this.tick();
        this.settle(pieces);
      },
    };
  }
}
