// Moving the falling piece, and what each move does to its lock delay.
import { fits } from "./board";
import { bottomOf, moved } from "./piece";
import { type Game, type Piece, type Rules, UNTWISTED } from "./state";

export function resting(game: Game, rules: Rules, piece: Piece): boolean {
  return !fits(game, rules, moved(piece, 0, -1));
}

/** Puts the falling piece in a new place, and updates the lock delay for it. */
export function settle(game: Game, rules: Rules, piece: Piece): void {
  const { control } = game;
  const lowest = bottomOf(piece);
  game.piece = piece;
  if (lowest < control.lowest) Object.assign(control, { lowest, timer: 0, resets: 0, touched: false });
  control.touched ||= resting(game, rules, piece);
}

/** Carries out a move or turn that fits, and spends a reset on it once the piece has touched down. */
export function steer(game: Game, rules: Rules, to: Piece, twist: number): void {
  const { control } = game;
  control.twist = twist;
  if (control.touched && control.resets < rules.lock_resets) {
    control.resets++;
    control.timer = 0;
  }
  settle(game, rules, to);
}

/** Lowers the falling piece by up to a number of rows, and returns how far it went. */
export function descend(game: Game, rules: Rules, limit: number): number {
  const { piece } = game;
  if (!piece) return 0;
  let rows = 0;
  while (rows < limit && fits(game, rules, moved(piece, 0, -rows - 1))) rows++;
  if (rows > 0) {
    game.control.twist = UNTWISTED;
    settle(game, rules, moved(piece, 0, -rows));
  }
  return rows;
}
