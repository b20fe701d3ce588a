import { type Board, blankBoard } from "../engine/state";
import { Reader } from "./records";
import {
  paintCells,
  readControl,
  readEnd,
  readGarbage,
  readLock,
  readNext,
  readPiece,
  shiftRows,
} from "./values";

const FRAME = 2;
const SEAT_TAG = 1;
const KEYFRAME_TAG = 16;

type Field = (payload: Reader, board: Board) => void;
type Counter = { [Name in keyof Board]: Board[Name] extends number ? Name : never }[keyof Board];

/** A part that is sent whole. */
function value<Name extends keyof Board>(name: Name, read: (payload: Reader) => Board[Name]): Field {
  return (payload, board) => {
    board[name] = read(payload);
  };
}

/** A number that is sent as its change. */
function counter(name: Counter): Field {
  return (payload, board) => {
    board[name] += payload.int();
  };
}

const FIELDS_BY_TAG: Record<number, Field> = {
  2: value("piece", readPiece),
  3: (payload, board) => shiftRows(payload, board.cells),
  4: (payload, board) => paintCells(payload, board.cells),
  5: value("next", readNext),
  6: value("last", readLock),
  7: counter("pieces"),
  8: counter("lines"),
  9: counter("score"),
  10: counter("pending"),
  11: counter("ack"),
  12: counter("tick"),
  13: value("control", readControl),
  14: value("garbage", readGarbage),
  15: value("hold", (payload) => payload.byte()),
  17: counter("attack"),
  18: counter("sent"),
  19: counter("received"),
  20: counter("combo"),
  21: counter("back_to_back"),
  22: counter("due"),
  23: counter("target"),
  24: counter("hit_by"),
  25: value("end", readEnd),
  26: counter("garbage_cleared"),
  27: counter("largest_spike"),
  28: counter("spike_rows"),
  29: counter("spike_tick"),
  30: value("holes", (payload) => payload.list(() => payload.byte()).join("")),
};

/**
 * Applies a binary message to the boards, in place, and returns those that it named. Unknown messages
 * and records are skipped. If it throws, the boards are not to be trusted until their next keyframes.
 */
export function applyFrame(boards: Map<number, Board>, message: Uint8Array): Board[] {
  const reader = new Reader(message);
  const seats: number[] = [];
  if (reader.byte() !== FRAME) return [];
  let seat = -1;
  while (reader.more) {
    const [tag, payload] = reader.record();
    const field = FIELDS_BY_TAG[tag];
    if (tag === SEAT_TAG) {
      seat = payload.uint();
      seats.push(seat);
    } else if (tag === KEYFRAME_TAG) {
      payload.byte(); // the width, which the rules give too
      boards.set(seat, blankBoard((payload.byte() & 1) === 1));
    } else if (field) {
      const board = boards.get(seat);
      if (!board) throw new Error("a diff came before its board's keyframe");
      field(payload, board);
    }
  }
  return seats.flatMap((named) => boards.get(named) ?? []);
}
