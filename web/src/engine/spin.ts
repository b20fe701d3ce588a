import { blocked } from "./board";
import { T } from "./piece";
import { type Game, type Piece, type Point, type Rules, type Spin, TWISTED_FAR, UNTWISTED } from "./state";

/** The corners of a T's box, clockwise, so that corners rot and rot + 1 flank its point. */
const CORNERS: Point[] = [
  [0, 2],
  [2, 2],
  [2, 0],
  [0, 0],
];

/** Grades a piece as if it locked now, having last moved by the twist. */
export function spinOf(game: Pick<Game, "cells">, rules: Rules, piece: Piece, twist: number): Spin {
  if (rules.spins !== "t" || piece.kind !== T || twist === UNTWISTED) return "none";
  const filled = CORNERS.map(([x, y]) => blocked(game, rules, piece.x + x, piece.y + y));
  if (filled.filter(Boolean).length < 3) return "none";
  return twist === TWISTED_FAR || (filled[piece.rot] && filled[(piece.rot + 1) % 4]) ? "full" : "mini";
}
