import { blocked, fits } from "./board";
import { moved, T } from "./piece";
import { type Game, type Piece, type Point, type Rules, type Spin, TWISTED_FAR, UNTWISTED } from "./state";

/** The corners of a T's box, clockwise, so that corners rot and rot + 1 flank its point. */
const CORNERS: Point[] = [
  [0, 2],
  [2, 2],
  [2, 0],
  [0, 0],
];

const SIDES: Point[] = [
  [0, 1],
  [0, -1],
  [-1, 0],
  [1, 0],
];

/** Grades a piece as if it locked now, having last moved by the twist. */
export function spinOf(game: Pick<Game, "cells">, rules: Rules, piece: Piece, twist: number): Spin {
  if (twist === UNTWISTED) return "none";
  const spin = rules.spins === "t" && piece.kind === T ? cornerSpin(game, rules, piece, twist) : "none";
  if (spin !== "none" || !rules.all_spins) return spin;
  return SIDES.some(([dx, dy]) => fits(game, rules, moved(piece, dx, dy))) ? "none" : "mini";
}

function cornerSpin(game: Pick<Game, "cells">, rules: Rules, piece: Piece, twist: number): Spin {
  const filled = CORNERS.map(([x, y]) => blocked(game, rules, piece.x + x, piece.y + y));
  if (filled.filter(Boolean).length < 3) return "none";
  return twist === TWISTED_FAR || (filled[piece.rot] && filled[(piece.rot + 1) % 4]) ? "full" : "mini";
}
