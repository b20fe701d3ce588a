// Fumen, the text in which players pass on diagrams. Its quiz comment, #Q=[hold](piece)next, holds the queue.
import { decoder, encoder, Field, type Page } from "tetris-fumen";
import { stackHeight } from "../engine/board";
import { blankBoard, LETTERS, MAX_WIDTH } from "../engine/state";
import { say } from "../lang/say";
import { MAX_QUEUE, type Position, parsePieces, queueOf, type Sketch, spell } from "./position";
import { MAX_HISTORY } from "./sandbox";

const ROWS = 23;
const MAX_LENGTH = 20_000;
const CELLS = "_IJLOSTZX";
const WITHIN = /[vmd]11[05](@|%40)[\w+/?%\s]*/;
const WORDS = /\s[A-Z]?[a-z]*[a-zI]\b.*/s;
const QUIZ = /^#Q=\[([IJLOSTZ]?)\]\(([IJLOSTZ]?)\)([IJLOSTZ]*)/i;

/** It throws an error for the player if the format cannot hold the position. */
export function toFumen(position: Position): string {
  const { board, settings } = position;
  if (settings.width !== MAX_WIDTH || stackHeight(board) > ROWS) {
    throw new Error(say("practice.tooLargeForFumen", { columns: MAX_WIDTH, rows: ROWS }));
  }
  const field = Field.create();
  for (const [i, kind] of board.cells.subarray(0, ROWS * MAX_WIDTH).entries()) {
    field.set(i % MAX_WIDTH, Math.floor(i / MAX_WIDTH), CELLS.charAt(kind));
  }
  const queue = spell(queueOf(position));
  const comment = `#Q=[${board.hold ? LETTERS[board.hold] : ""}](${queue.charAt(0)})${queue.slice(1)}`;
  return encoder.encode([{ field, comment }]);
}

function sketchOf(pages: Page[], index: number): Sketch {
  const { field, comment } = pages[index] as Page;
  const cells = blankBoard(true).cells.map((_, i) =>
    i < ROWS * MAX_WIDTH ? CELLS.indexOf(field.at(i % MAX_WIDTH, Math.floor(i / MAX_WIDTH))) : 0,
  );
  const placed = pages.slice(index).flatMap(({ operation, flags }) => (flags.lock && operation?.type) || []);
  const [, hold = "", ...queue] = QUIZ.exec(comment) ?? ["", "", ...placed];
  return {
    cells,
    hold: parsePieces(hold, "hold")[0] ?? 0,
    next: parsePieces(queue.join("").slice(0, MAX_QUEUE), "queue"),
  };
}

/** The library finds a cell that is no piece only when it is asked for it. */
function sketchesOf(pages: Page[]): Sketch[] {
  try {
    return pages.map((_, index) => sketchOf(pages, index));
  } catch {
    return [];
  }
}

function decode(fumen: string): Page[] | undefined {
  try {
    // A link may have escaped it.
    return decoder.decode(decodeURIComponent(fumen));
  } catch {
    return undefined;
  }
}

/** A message has more around it. The rest of a wrapped fumen seldom looks like a word, but words can decode to pages. */
function pagesIn(text: string): Page[] {
  const found = WITHIN.exec(text)?.[0] ?? "";
  return decode(found.replace(WORDS, "")) ?? decode(found) ?? [];
}

/**
 * A board for each page of a fumen, or of a link that holds one. Without a quiz, the queue is the pieces that the
 * pages place. It throws an error for the player.
 */
export function fromFumen(text: string): Sketch[] {
  if (text.length > MAX_LENGTH) throw new Error(say("practice.thatIsTooLong"));
  const pages = pagesIn(text);
  if (pages.length > MAX_HISTORY) throw new Error(say("practice.thatFumenHasMore", { max: MAX_HISTORY }));
  const sketches = sketchesOf(pages);
  if (sketches.length === 0) throw new Error(say("practice.thatIsNotWhole"));
  return sketches;
}
