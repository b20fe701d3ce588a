import { type Kind, LETTERS, type Piece, type Point } from "./state";

export const I: Kind = LETTERS.indexOf("I");
export const T: Kind = LETTERS.indexOf("T");

/** Each kind's box as it spawns, top row first, in the order of {@link LETTERS}. */
const BOXES = [
  [],
  ["....", "####", "....", "...."],
  ["#..", "###", "..."],
  ["..#", "###", "..."],
  ["##", "##"],
  [".##", "##.", "..."],
  [".#.", "###", "..."],
  ["##.", ".##", "..."],
];

/** The cells within the box, by kind and rotation. */
const SHAPES = BOXES.map((box) => {
  const top = box.length - 1;
  let cells = box.flatMap((row, i) =>
    [...row].flatMap((cell, x): Point[] => (cell === "#" ? [[x, top - i]] : [])),
  );
  const rotations = [cells];
  while (rotations.length < 4) {
    cells = cells.map(([x, y]) => [y, top - x]);
    rotations.push(cells);
  }
  return rotations;
});

/** The side of a kind's square box. */
export function boxSize(kind: Kind): number {
  return BOXES[kind]?.length ?? 0;
}

/** The cells that a piece covers, counted from the bottom left of its box. */
export function shapeOf({ kind, rot }: Pick<Piece, "kind" | "rot">): readonly Point[] {
  return SHAPES[kind]?.[rot] ?? [];
}

/** The cells of the field that a piece covers. */
export function cellsOf(piece: Piece): Point[] {
  return shapeOf(piece).map(([x, y]) => [piece.x + x, piece.y + y]);
}

/** The row of a piece's lowest cell. */
export function bottomOf(piece: Piece): number {
  return piece.y + shapeOf(piece).reduce((lowest, [, y]) => Math.min(lowest, y), Infinity);
}

export function moved({ kind, rot, x, y }: Piece, dx: number, dy: number): Piece {
  return { kind, rot, x: x + dx, y: y + dy };
}
