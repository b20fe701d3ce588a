import { ACTIONS, type Action } from "../engine/state";
import { record, varint } from "./records";

const INPUT = 1;
const TAG = { seq: 0, tick: 1, piece: 2, actions: 3, round: 4, landing: 5 };

/** The actions of one tick on one piece. With none, it only reports that the game has reached the tick. */
export interface Input {
  readonly seq: number;
  readonly tick: number;
  /** How many pieces had locked before it. */
  readonly piece: number;
  readonly actions: Action[];
  /** What its hard drop was seen to do, if it has one. The server plays no other. */
  landing?: number;
}

/** The binary form of an input for the round with the given UUID. */
export function encodeInput(input: Input, round: string): Uint8Array<ArrayBuffer> {
  const uuid = (round.match(/[0-9a-f]{2}/g) ?? []).map((hex) => Number.parseInt(hex, 16));
  const actions = input.actions.map((action) => ACTIONS.indexOf(action));
  return Uint8Array.of(
    INPUT,
    ...record(TAG.seq, varint(input.seq)),
    ...record(TAG.tick, varint(input.tick)),
    ...record(TAG.piece, varint(input.piece)),
    ...(input.landing ? record(TAG.landing, varint(input.landing)) : []),
    ...record(TAG.round, uuid),
    ...record(TAG.actions, actions),
  );
}
