import { fits } from "./board";
import { I, moved } from "./piece";
import { type Game, type Piece, type Ruleset, TWISTED, TWISTED_FAR } from "./state";

const QUARTER_TURNS = { cw: 1, flip: 2, ccw: 3 };

export type Turn = keyof typeof QUARTER_TURNS;

/** The piece after a turn, with the first kick that fits, or null if the turn is refused. */
export function turned(
  game: Pick<Game, "cells">,
  { rules, tables }: Ruleset,
  piece: Piece,
  turn: Turn,
): { piece: Piece; twist: number } | null {
  const rot = (piece.rot + QUARTER_TURNS[turn]) % 4;
  const kicks = (piece.kind === I ? tables.kicks_i : tables.kicks)[piece.rot]?.[rot] ?? [];
  for (const [i, [dx, dy]] of kicks.entries()) {
    const to = moved({ ...piece, rot }, dx, dy);
    if (!fits(game, rules, to)) continue;
    const far = i > 0 && i === kicks.length - 1 && turn !== "flip" && piece.rot % 2 === 0;
    return { piece: to, twist: far ? TWISTED_FAR : TWISTED };
  }
  return null;
}
