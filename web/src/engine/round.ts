import type { Entrant } from "../net/wire";
import type { Action, Board, Rules, Tables } from "./state";

/**
 * A round as the stage draws it and the controls play it, wherever it comes from: a server, a practice
 * board or a replay. Times are those of `performance.now()` and of event timestamps.
 */
export interface Round {
  /** The server's, if it is played there. */
  readonly id?: string;
  readonly rules: Rules;
  readonly tables: Tables;
  readonly players: readonly Entrant[];
  /** The seat that is played here, or null when watching. */
  readonly seat: number | null;
  /** Garbage can come although there is no other player. */
  readonly takesGarbage?: boolean;
  /** The round's tick, as of the last {@link advance}. */
  readonly tick: number;

  /** The board to draw for a seat, good until the next call of any method. For the own seat it is predicted. */
  board(seat: number): Readonly<Board> | undefined;
  /** Milliseconds until play starts or resumes: at most 0 while it runs, and Infinity when paused or over. */
  startsIn(time: number): number;
  /** Runs the own game up to a time. An earlier time than before does nothing. */
  advance(time: number): void;
  /** Advances to the time and takes an action, unless play is not running. */
  act(action: Action, time: number): void;
}
