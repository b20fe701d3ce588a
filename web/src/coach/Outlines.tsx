import type { Size } from "../draw/panel";
import { cellsOf } from "../engine/piece";
import { LETTERS, type Piece } from "../engine/state";
import type { SpelledPiece } from "../net/wire";
import "./coach.css";

export const pieceOf = (piece: SpelledPiece): Piece => ({ ...piece, kind: LETTERS.indexOf(piece.kind) });

function Outline({ piece, name }: { piece: SpelledPiece; name: string }) {
  const cells = cellsOf(pieceOf(piece));
  const open = (x: number, y: number) => !cells.some((cell) => cell[0] === x && cell[1] === y);
  const edges = cells.flatMap(([x, y]) => [
    open(x - 1, y) && `M${x} ${-y}v-1`,
    open(x + 1, y) && `M${x + 1} ${-y}v-1`,
    open(x, y - 1) && `M${x} ${-y}h1`,
    open(x, y + 1) && `M${x} ${-y - 1}h1`,
  ]);
  return (
    <g class={name}>
      <path class="area" d={cells.map(([x, y]) => `M${x} ${-y}h1v-1h-1z`).join("")} />
      <path class="edge" d={edges.filter(Boolean).join("")} />
    </g>
  );
}

/** Lies over a field, and shows where a piece went and where the coach would have put it. */
export function Outlines({
  size,
  played,
  better,
}: {
  size: Size;
  played?: SpelledPiece;
  better?: SpelledPiece;
}) {
  return (
    <svg class="outlines" viewBox={`0 ${-size.height} ${size.width} ${size.height}`} aria-hidden>
      {played && <Outline piece={played} name="played" />}
      {better && <Outline piece={better} name="better" />}
    </svg>
  );
}
