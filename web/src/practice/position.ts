// A position: a game at a moment when a piece is about to enter.
import { pieces } from "../engine/practice";
import {
  type Board,
  blankBoard,
  copyGame,
  type Kind,
  LETTERS,
  type Rules,
  type Tables,
} from "../engine/state";
import { say } from "../lang/say";
import type { Settings } from "../net/wire";

export const BAG = 7;
export const MAX_QUEUE = 20 * BAG;
export const MAX_INCOMING_ROWS = 100;

/** The pieces that were given, and then random ones. Once drawn they stay, so that an undo brings the same again. */
export class Sequence {
  private dealer: Generator<Kind, never> | undefined;

  constructor(readonly known: Kind[] = []) {}

  at(index: number, rules: Rules): Kind {
    this.dealer ??= pieces(rules);
    // A whole bag at a time, so that a link's queue ends where the next bag begins.
    while (this.known.length <= index)
      for (let i = 0; i < BAG; i++) this.known.push(this.dealer.next().value);
    return this.known[index] as Kind;
  }
}

export interface Position {
  readonly settings: Settings;
  readonly tables: Tables;
  /** It has no falling piece: that is the first of `next`. */
  readonly board: Readonly<Board>;
  /** What follows `next` is the sequence from `dealt` on. */
  readonly sequence: Sequence;
  readonly dealt: number;
}

/** What a link or a fumen tells of a board. */
export type Sketch = Partial<Omit<Board, "piece">>;

export function positionOf(settings: Settings, tables: Tables, sketch: Sketch = {}): Position {
  return { settings, tables, board: { ...blankBoard(true), ...sketch }, sequence: new Sequence(), dealt: 0 };
}

/** A copy of a board in play, with its falling piece put back. */
export function atRest(board: Readonly<Board>): Board {
  const copy = copyGame<Board>(board);
  if (copy.piece) copy.next.unshift(copy.piece.kind);
  Object.assign(copy.control, { actions: 0, dropped: false });
  return { ...copy, piece: null, own: true, target: -1 };
}

/** The falling piece, and all that is known to follow. */
export const queueOf = ({ board, sequence, dealt }: Position): Kind[] =>
  [...board.next, ...sequence.known.slice(dealt, dealt + MAX_QUEUE)].slice(0, MAX_QUEUE);

export const spell = (kinds: readonly Kind[]) => kinds.map((kind) => LETTERS[kind]).join("");

/** Takes letters in either case, with spaces or commas between. It throws an error for the player. */
export function parsePieces(text: string, what: "queue" | "hold", most = MAX_QUEUE): Kind[] {
  const letters = [...text.normalize("NFKC").toUpperCase().replace(/[\s,]/g, "")];
  const stray = letters.find((letter) => !"IJLOSTZ".includes(letter));
  if (stray) throw new Error(say("practice.strayLetter", { what, stray }));
  if (letters.length > most)
    throw new Error(say("practice.tooManyPieces", { what, count: letters.length, most }));
  return letters.map((letter) => LETTERS.indexOf(letter));
}
