// The binary forms of a board's parts.
import {
  type Batch,
  type Control,
  EMPTY,
  ENDS,
  type End,
  FIELD_ROWS,
  GARBAGE,
  type Kind,
  type Lock,
  MAX_WIDTH,
  type Piece,
  SPINS,
} from "../engine/state";
import { malformed, type Reader } from "./records";

/** A piece's box can stick out of the field, so its x and y are sent with an offset. */
const BOX_OFFSET = 3;

const bit = (flags: number, at: number) => ((flags >> at) & 1) === 1;

const atMost = (value: number, limit: number) => (value <= limit ? value : malformed());

/** 16 bits, lowest first: kind 3, rotation 2, x 4, y 6. */
export function readPiece(r: Reader): Piece | null {
  const bits = r.uint16();
  const kind = bits & 7;
  if (kind === EMPTY) return null;
  return {
    kind,
    rot: (bits >> 3) & 3,
    x: ((bits >> 5) & 15) - BOX_OFFSET,
    y: ((bits >> 9) & 63) - BOX_OFFSET,
  };
}

/** Two kinds a byte, low bits first. */
export function readNext(r: Reader): Kind[] {
  const pairs = r.list(() => r.byte());
  return pairs.flatMap((pair) => [pair & 15, pair >> 4]).filter((kind) => kind !== EMPTY);
}

export function readEnd(r: Reader): End {
  return ENDS[r.byte()] ?? malformed();
}

/** Its piece and then, only if it cleared or spun, a byte of flags and three varints, or five. */
export function readLock(r: Reader): Lock | null {
  const piece = readPiece(r);
  const [flags, combo, attack, sent] = r.more ? [r.byte(), r.uint(), r.uint(), r.uint()] : [0, 0, 0, 0];
  const [surge, bonus] = r.more ? [r.uint(), r.uint()] : [0, 0];
  return (
    piece && {
      piece,
      cleared: flags & 15,
      spin: SPINS[(flags >> 4) & 3] ?? malformed(),
      back_to_back: bit(flags, 6),
      perfect: bit(flags, 7),
      combo,
      attack,
      sent,
      surge,
      bonus,
    }
  );
}

export function readControl(r: Reader): Control {
  const flags = r.byte();
  return {
    twist: flags & 3,
    touched: bit(flags, 2),
    held: bit(flags, 3),
    dropped: bit(flags, 4),
    fall: r.uint(),
    timer: r.uint(),
    resets: r.uint(),
    lowest: r.uint(),
    actions: r.uint(),
  };
}

export function readGarbage(r: Reader): Batch[] {
  return r.list(() => ({ rows: r.uint(), hole: r.uint(), from: r.uint(), ready: r.uint() }));
}

/** Moves runs of rows. Each is three bytes, to, from and count, and reads the rows as they were at first. */
export function shiftRows(r: Reader, cells: Uint8Array): void {
  const before = cells.slice();
  while (r.more) {
    const [to, from] = [r.byte(), r.byte()];
    const count = atMost(r.byte(), FIELD_ROWS - Math.max(to, from));
    cells.set(before.subarray(from * MAX_WIDTH, (from + count) * MAX_WIDTH), to * MAX_WIDTH);
  }
}

/** Repaints cells. Each row is 16 bits of y 6 and a column mask 10, then its masked cells, two a byte. */
export function paintCells(r: Reader, cells: Uint8Array): void {
  while (r.more) {
    const head = r.uint16();
    const row = atMost(head & 63, FIELD_ROWS - 1) * MAX_WIDTH;
    let pair = 0;
    for (let x = 0, painted = 0; x < MAX_WIDTH; x++) {
      if (!bit(head >> 6, x)) continue;
      pair = painted++ % 2 === 0 ? r.byte() : pair >> 4;
      cells[row + x] = atMost(pair & 15, GARBAGE);
    }
  }
}
