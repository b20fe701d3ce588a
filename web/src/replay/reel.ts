import { apply } from "../engine/action";
import { stackHeight } from "../engine/board";
import { queuedRows, refill } from "../engine/garbage";
import { endGame, feed } from "../engine/spawn";
import { ACTIONS, type Board, blankBoard, copyGame, LETTERS, type Ruleset, TICK_RATE } from "../engine/state";
import { step } from "../engine/step";
import type { Feed, Script, Standing } from "../net/wire";

const GARBAGE_EVENT = 14;
const CHECKPOINT_TICKS = 10 * TICK_RATE;

/** How a game stood in a tick in which it locked a piece. */
export interface Mark {
  tick: number;
  height: number;
  lines: number;
  /** Made in that tick. */
  attack: number;
}

/** A game after a tick's events, with how much of its script is used up. */
interface Position {
  /** It is past the board's own once the game is over. */
  tick: number;
  board: Board;
  pieces: number;
  events: number;
  lastEventAt: number;
  changes: number;
}

const opening = (script: Script): Position => {
  const board = { ...blankBoard(false), holes: script.holes ?? "" };
  refill(board, script.round.settings);
  return { tick: 0, board, pieces: 0, events: 0, lastEventAt: 0, changes: 0 };
};

const copy = (position: Position) => ({ ...position, board: copyGame(position.board) });

/** One recorded game, which can be wound to any tick. Making it plays the game once, to leave checkpoints. */
export class Reel {
  readonly marks: Mark[] = [];
  /** The tick from which the game no longer changes. */
  readonly length: number;

  private readonly ruleset: Ruleset;
  private readonly checkpoints: Position[] = [];
  private at: Position;

  constructor(
    private readonly script: Script,
    private readonly fed: Feed,
    standing: Standing,
  ) {
    this.ruleset = { rules: script.round.settings, tables: script.tables };
    this.at = opening(script);
    const { at } = this;
    const { board } = at;
    // A step that ends a game does not move its tick.
    const lastTick = standing.end ? standing.ticks + 1 : standing.ticks;
    let { pieces, attack } = board;
    for (this.takeEvents(); ; this.nextTick()) {
      if (at.tick % CHECKPOINT_TICKS === 0) this.checkpoints.push(copy(at));
      if (board.pieces > pieces) {
        this.marks.push({
          tick: at.tick,
          height: stackHeight(board),
          lines: board.lines,
          attack: board.attack - attack,
        });
        ({ pieces, attack } = board);
      }
      if (board.end || at.tick >= lastTick) break;
    }
    this.length = at.tick;
  }

  /** The board at a tick, good until the next call. It costs at most the ticks between two checkpoints. */
  windTo(wanted: number): Board {
    const tick = Math.min(wanted, this.length);
    const checkpoint = this.checkpoints[Math.floor(tick / CHECKPOINT_TICKS)];
    if (checkpoint && (this.at.tick > tick || this.at.tick < checkpoint.tick)) this.at = copy(checkpoint);
    while (this.at.tick < tick) this.nextTick();
    const { board } = this.at;
    board.pending = queuedRows(board);
    board.due = queuedRows(board, board.tick);
    return board;
  }

  /** How many pieces had been dealt by the tick that it was last wound to. */
  get dealt(): number {
    return this.at.pieces;
  }

  /** The game as a tick's last new piece appeared, and so before a hold that came in the same tick. */
  appearance(tick: number): { board: Board; dealt: number } {
    if (tick > 0) this.windTo(tick - 1);
    const before = tick > 0 ? copy(this.at) : opening(this.script);
    const locked = this.windTo(tick).pieces;
    const whole = this.at;
    this.at = before;
    if (tick > 0) this.nextTick(locked);
    else this.takeEvents(locked);
    const { board, pieces } = this.at;
    this.at = whole;
    return { board, dealt: pieces };
  }

  private nextTick(untilLocked?: number): void {
    step(this.at.board, this.ruleset);
    this.at.tick++;
    this.takeEvents(untilLocked);
  }

  private takeEvents(untilLocked = Infinity): void {
    const { at, fed } = this;
    for (this.deal(); at.board.pieces < untilLocked; this.deal()) {
      const event = fed.events[at.events];
      if (event === undefined || at.lastEventAt + (event >> 4) > at.tick) return;
      at.events++;
      at.lastEventAt = at.tick;
      this.take(event & 15);
    }
  }

  private take(kind: number): void {
    const { board } = this.at;
    const action = ACTIONS[kind];
    const change = kind === GARBAGE_EVENT && this.fed.garbage[this.at.changes++];
    if (action) apply(board, this.ruleset, action);
    else if (change) board.garbage = [...board.garbage.slice(0, change.keep), ...change.add];
    else endGame(board, "forfeit");
  }

  private deal(): void {
    const { at } = this;
    const { rules } = this.ruleset;
    while (!at.board.end && at.board.next.length <= rules.previews && at.pieces < this.script.pieces.length) {
      feed(at.board, rules, LETTERS.indexOf(this.script.pieces.charAt(at.pieces++)));
    }
  }
}
