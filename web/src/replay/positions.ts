import { LETTERS } from "../engine/state";
import { atRest, BAG, type Position, Sequence } from "../practice/position";
import { MAX_HISTORY } from "../practice/sandbox";
import type { Moment } from "./moment";
import type { Recording } from "./recording";

/**
 * A game as each of its pieces appeared, up to a moment, and then as it was at that moment. A game that is over
 * by then ends with its last piece to play. For a retry, the last piece too is as it "appeared".
 */
export function positionsUpTo(
  recording: Recording,
  { tick, seat }: Required<Moment>,
  last: "appeared" | "now" = "now",
): Position[] {
  const { round, tables, pieces } = recording.script;
  // Random bags follow the last whole one.
  const known = [...pieces.slice(0, pieces.length - (pieces.length % BAG))];
  const sequence = new Sequence(known.map((letter) => LETTERS.indexOf(letter)));
  const appearances = [0, ...recording.marks(seat).map((mark) => mark.tick)].filter((at) => at <= tick);
  const games = appearances.slice(-MAX_HISTORY).flatMap((at) => recording.appearance(seat, at) ?? []);
  const now = last === "now" && recording.board(seat, tick);
  if (now) games.push({ board: now, dealt: recording.dealt(seat) });
  const byPiece = new Map<number, Position>();
  for (const { board, dealt } of games) {
    if (board.end && byPiece.size > 0) break;
    const resting = { ...atRest(board), end: "" as const };
    byPiece.set(board.pieces, {
      settings: round.settings,
      tables,
      board: resting,
      sequence,
      dealt,
    });
  }
  return [...byPiece.values()];
}
