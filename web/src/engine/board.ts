import { bottomOf, boxSize, cellsOf, moved, shapeOf } from "./piece";
import { EMPTY, FIELD_ROWS, GARBAGE, type Game, MAX_WIDTH, type Piece, type Rules } from "./state";

type Stack = Pick<Game, "cells">;

const TOP_ROW = (FIELD_ROWS - 1) * MAX_WIDTH;

/** Whether a cell is filled or outside the field. */
export function blocked({ cells }: Stack, rules: Rules, x: number, y: number): boolean {
  return x < 0 || x >= rules.width || y < 0 || y >= FIELD_ROWS || cells[y * MAX_WIDTH + x] !== EMPTY;
}

export function fits(game: Stack, rules: Rules, piece: Piece): boolean {
  return !shapeOf(piece).some(([x, y]) => blocked(game, rules, piece.x + x, piece.y + y));
}

/** The piece moved in steps of dx, dy as far as it fits. */
export function slide(game: Stack, rules: Rules, piece: Piece, dx: number, dy: number): Piece {
  const next = moved(piece, dx, dy);
  return fits(game, rules, next) ? slide(game, rules, next, dx, dy) : piece;
}

/** Where the falling piece would land, whether or not the rules show that. */
export function ghostOf(game: Pick<Game, "cells" | "piece">, rules: Rules): Piece | null {
  return game.piece && slide(game, rules, game.piece, 0, -1);
}

/** The number of rows up to the highest filled cell. */
export function stackHeight({ cells }: Stack): number {
  let end = cells.length;
  while (end > 0 && cells[end - 1] === EMPTY) end--;
  return Math.ceil(end / MAX_WIDTH);
}

/** The number of rows that came as garbage, and have not been cleared. */
export function garbageRows({ cells }: Stack): number {
  let rows = 0;
  for (let at = 0; at < cells.length; at += MAX_WIDTH) {
    if (cells.subarray(at, at + MAX_WIDTH).includes(GARBAGE)) rows++;
  }
  return rows;
}

/** Locks a piece and removes the rows that it fills. Returns them as a lock's `cleared`. */
export function place({ cells }: Stack, rules: Rules, piece: Piece): number {
  for (const [x, y] of cellsOf(piece)) cells[y * MAX_WIDTH + x] = piece.kind;
  let cleared = 0;
  for (let y = Math.min(piece.y + boxSize(piece.kind), FIELD_ROWS) - 1; y >= bottomOf(piece); y--) {
    const row = y * MAX_WIDTH;
    if (cells.subarray(row, row + rules.width).includes(EMPTY)) continue;
    cleared |= 1 << (y - piece.y);
    cells.copyWithin(row, row + MAX_WIDTH).fill(EMPTY, TOP_ROW);
  }
  return cleared;
}

/** The number of rows in a lock's `cleared`. */
export function countLines(cleared: number): number {
  return cleared && (cleared & 1) + countLines(cleared >> 1);
}

/** Pushes a garbage row in from below, unless that would push a cell out of the field. */
export function raise(game: Stack, rules: Rules, hole: number): boolean {
  if (stackHeight(game) === FIELD_ROWS) return false;
  game.cells.copyWithin(MAX_WIDTH, 0).fill(GARBAGE, 0, rules.width);
  game.cells[hole] = EMPTY;
  return true;
}
