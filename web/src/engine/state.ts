// The state of one game, as plain data. It mirrors engine.Game in Go, under the names that it has on the wire.
import type { Point, Tables } from "../net/tables";
import type { Batch, End, Rules } from "../net/wire";

export type { Batch, End, Point, Rules, Tables };

export const FIELD_ROWS = 40;
export const MAX_WIDTH = 10;
export const TICK_RATE = 60;

/** What fills a cell, as an index into {@link LETTERS}: 0 is empty, 1 to 7 are pieces and 8 is garbage. */
export type Kind = number;
export const LETTERS = ".IJLOSTZG";
export const EMPTY: Kind = 0;
export const GARBAGE: Kind = 8;

/** In the order of their numbers on the wire. */
export const ACTIONS = [
  "left",
  "right",
  "left_wall",
  "right_wall",
  "cw",
  "ccw",
  "flip",
  "soft",
  "sonic",
  "hard",
  "hold",
] as const;
export type Action = (typeof ACTIONS)[number];

export const SPINS = ["none", "mini", "full"] as const;
export type Spin = (typeof SPINS)[number];

/** In the order of their numbers on the wire. */
export const ENDS: readonly End[] = ["", "block_out", "lock_out", "top_out", "forfeit", "finished"];

/** All that a game is played by. */
export interface Ruleset {
  readonly rules: Rules;
  readonly tables: Tables;
}

/** x and y are the bottom left of the piece's box; y runs up. */
export interface Piece {
  readonly kind: Kind;
  readonly rot: number;
  readonly x: number;
  readonly y: number;
}

/** What one piece did when it locked. */
export interface Lock {
  readonly piece: Piece;
  /** A bit for each cleared row; bit 0 is the bottom row of the piece's box. */
  readonly cleared: number;
  readonly spin: Spin;
  readonly back_to_back: boolean;
  readonly perfect: boolean;
  readonly combo: number;
  readonly attack: number;
  readonly sent: number;
  /** The parts of `attack` that come from ending a long chain, and from `rules.perfect_attack`. */
  readonly surge: number;
  readonly bonus: number;
}

/** The hidden state of the falling piece and of the open tick. */
export interface Control {
  fall: number;
  timer: number;
  resets: number;
  lowest: number;
  touched: boolean;
  twist: number;
  held: boolean;
  actions: number;
  dropped: boolean;
}

/** The values of {@link Control.twist}: whether the piece last moved by a turn, and by the last kick at that. */
export const UNTWISTED = 0;
export const TWISTED = 1;
export const TWISTED_FAR = 2;

/** The part of {@link Control} that each spawn starts afresh. */
export const FRESH_PIECE = { fall: 0, timer: 0, resets: 0, lowest: 0, touched: false, twist: UNTWISTED };

export interface Game {
  /** The cell at x, y is `cells[y * MAX_WIDTH + x]`, whatever the width. */
  cells: Uint8Array;
  piece: Piece | null;
  /** The owner's game knows more pieces than `rules.previews`; only those may be shown. */
  next: Kind[];
  hold: Kind;
  tick: number;
  control: Control;
  garbage: Batch[];
  hit_by: number;
  /** A digit for each row to dig, from the top: its empty column. `received` says how many have risen. */
  holes: string;
  combo: number;
  back_to_back: number;
  last: Lock | null;
  pieces: number;
  lines: number;
  score: number;
  attack: number;
  sent: number;
  received: number;
  garbage_cleared: number;
  /** The most attack made with no gap of over a second, and the latest such run with the tick of its last attack. */
  largest_spike: number;
  spike_rows: number;
  spike_tick: number;
  end: End;
}

/** What a client knows of a seat. Another player's board has no `control`, `garbage`, `holes` or latest spike, and no `tick` until it ends. */
export interface Board extends Game {
  own: boolean;
  ack: number;
  /** Garbage rows queued, and how many of those are ready to rise. */
  pending: number;
  due: number;
  /** The seat that it attacks, or -1. */
  target: number;
}

/** A board that waits for its first piece. */
export function blankBoard(own: boolean): Board {
  return {
    cells: new Uint8Array(FIELD_ROWS * MAX_WIDTH),
    piece: null,
    next: [],
    hold: EMPTY,
    tick: 0,
    control: { ...FRESH_PIECE, held: false, actions: 0, dropped: false },
    garbage: [],
    hit_by: -1,
    holes: "",
    combo: 0,
    back_to_back: 0,
    last: null,
    pieces: 0,
    lines: 0,
    score: 0,
    attack: 0,
    sent: 0,
    received: 0,
    garbage_cleared: 0,
    largest_spike: 0,
    spike_rows: 0,
    spike_tick: 0,
    end: "",
    own,
    ack: 0,
    pending: 0,
    due: 0,
    target: -1,
  };
}

/** A copy that can be played without changing the original. */
export function copyGame<G extends Game>(game: G): G {
  const { cells, next, control, garbage } = game;
  return { ...game, cells: cells.slice(), next: [...next], control: { ...control }, garbage: [...garbage] };
}
