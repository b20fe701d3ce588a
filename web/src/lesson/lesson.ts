// Plays the steps on the engine. Nothing falls by itself, and a piece in the wrong place is taken back.
import { batch, type Signal, signal } from "@preact/signals";
import { apply } from "../engine/action";
import { ghostOf, raise } from "../engine/board";
import { cellsOf } from "../engine/piece";
import { ticker } from "../engine/practice";
import type { Round } from "../engine/round";
import { spawn } from "../engine/spawn";
import {
  type Action,
  type Board,
  blankBoard,
  copyGame,
  LETTERS,
  MAX_WIDTH,
  type Piece,
  type Ruleset,
} from "../engine/state";
import { step } from "../engine/step";
import { type Setup, STEPS, type Step } from "./steps";

/** In ticks: how long a result stays on show, and an attack is on its way. */
const PAUSE = 90;
const FLIGHT = 40;

const RIVAL_ROWS = ["..T.....OO", "JTTTSS..OO", "JJJSS.IIII"];

function boardOf(rows: string[], own: boolean): Board {
  const board = blankBoard(own);
  for (const [y, row] of rows.toReversed().entries()) {
    board.cells.set(
      [...row].map((letter) => LETTERS.indexOf(letter)),
      y * MAX_WIDTH,
    );
  }
  return board;
}

const spell = (piece: Piece) => `${cellsOf(piece).map(String).sort()}`;
const covers = (piece?: Piece | null, target?: Piece) =>
  !!piece && !!target && spell(piece) === spell(target);

export class Lesson {
  /** The step that is being played. It is past the last once the lesson is over. */
  readonly at = signal(0);
  /** How the last piece went, for as long as that is on show. */
  readonly verdict = signal<"right" | "wrong" | undefined>(undefined);
  /** Whether something is being shown that the player must wait for. */
  readonly busy = signal(false);
  /** A new board is a new round, so that the stage does not act the change out. */
  readonly round: Signal<Round>;

  private readonly ruleset: Ruleset;
  private own!: Board;
  private readonly rival = { ...boardOf(RIVAL_ROWS, false), target: 0 };
  /** The board that a wrong piece goes back to. */
  private start!: Board;
  private clock = 0;
  private due: { at: number; run(): void }[] = [];

  constructor(
    { rules, tables }: Ruleset,
    private readonly names: [own: string, rival: string],
  ) {
    this.ruleset = { rules: { ...rules, gravity: "fixed", gravity_rate: 0 }, tables };
    this.setUp(STEPS[0]?.setup as Setup);
    this.round = signal(this.newRound());
  }

  get step(): Step | undefined {
    return STEPS[this.at.value];
  }

  private after(ticks: number, run: () => void): void {
    this.due.push({ at: this.clock + ticks, run });
    this.busy.value = true;
  }

  private setUp({ rows, pieces, attack }: Setup): void {
    const own = boardOf(rows, true);
    own.next = [...pieces].map((letter) => LETTERS.indexOf(letter));
    spawn(own, this.ruleset.rules, own.next.shift());
    own.target = 1;
    this.own = own;
    this.start = copyGame(own);
    if (attack) this.after(FLIGHT, () => this.send(this.rival, own, attack));
  }

  /** The stage shows an attack by how the two boards' totals change. */
  private send(from: Board, to: Board, { rows, hole }: { rows: number; hole: number }): void {
    if (from !== this.own) from.sent += rows;
    to.pending = rows;
    this.after(FLIGHT, () => {
      for (let row = 0; row < rows; row++) raise(to, this.ruleset.rules, hole);
      to.pending = 0;
      to.received += rows;
      if (to === this.own) this.start = copyGame(to);
    });
  }

  /** A piece can be steered while something is on its way, and comes down only when that is asked for. */
  private allows(action: Action): boolean {
    const goal = this.step?.goal;
    if (!goal || this.verdict.peek()) return false;
    if (action === "hold") return goal === "hold";
    return !["soft", "sonic", "hard"].includes(action) || (goal === "place" && !this.busy.peek());
  }

  private judge(): void {
    const { own, step: asked } = this;
    if (!asked || this.verdict.peek()) return;
    if (own.pieces > this.start.pieces) this.judgeLock(asked);
    else if (asked.goal === "hold" && own.hold) this.next();
    else if (asked.goal === "aim" && covers(ghostOf(own, this.ruleset.rules), asked.target)) this.next();
  }

  private judgeLock({ target }: Step): void {
    const { own, rival } = this;
    const right = covers(own.last?.piece, target);
    const following = STEPS[this.at.peek() + 1];
    if (right && following && !following.setup) {
      this.next();
      return;
    }
    this.verdict.value = right ? "right" : "wrong";
    const rows = own.last?.sent ?? 0;
    if (right && rows) this.send(own, rival, { rows, hole: 5 });
    this.after(PAUSE, () => (right ? this.next() : this.retry()));
  }

  private next(): void {
    batch(() => {
      this.at.value++;
      this.verdict.value = undefined;
      this.start = copyGame(this.own);
      const setup = this.step?.setup;
      if (!setup) return;
      this.setUp(setup);
      this.round.value = this.newRound();
    });
  }

  private retry(): void {
    this.own = copyGame(this.start);
    batch(() => {
      this.verdict.value = undefined;
      this.round.value = this.newRound();
    });
  }

  private tick(): void {
    this.clock++;
    step(this.own, this.ruleset);
    this.judge();
    const ready = this.due.filter(({ at }) => at <= this.clock);
    this.due = this.due.filter(({ at }) => at > this.clock);
    for (const { run } of ready) run();
    this.busy.value = this.due.length > 0;
  }

  private newRound(): Round {
    const boards = [this.own, this.rival];
    const advance = ticker(() => this.own === boards[0] && this.tick());
    return {
      ...this.ruleset,
      players: boards.map((_, seat) => ({ seat, id: "", name: this.names[seat] ?? "", wins: 0 })),
      seat: 0,
      get tick() {
        return boards[0]?.tick ?? 0;
      },
      board: (seat) => boards[seat],
      startsIn: () => 0,
      advance,
      act: (action, time) => {
        advance(time);
        if (this.own !== boards[0] || !this.allows(action)) return;
        while (!apply(this.own, this.ruleset, action)) this.tick();
        this.judge();
      },
    };
  }
}
