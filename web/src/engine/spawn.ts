import { fits } from "./board";
import { descend, settle } from "./movement";
import { bottomOf, boxSize, moved } from "./piece";
import { type End, FIELD_ROWS, FRESH_PIECE, type Game, type Kind, type Rules } from "./state";

export function endGame(game: Game, why: End): void {
  game.end = why;
  game.piece = null;
}

/** Brings a piece in. Without one, the game waits to be fed. */
export function spawn(game: Game, rules: Rules, kind: Kind | undefined): void {
  Object.assign(game.control, FRESH_PIECE);
  game.piece = null;
  if (!kind) return;
  const box = { kind, rot: 0, x: Math.floor((rules.width - boxSize(kind)) / 2), y: 0 };
  let piece = moved(box, 0, rules.height - bottomOf(box));
  if (rules.clutch && game.last?.cleared) {
    while (piece.y < FIELD_ROWS && !fits(game, rules, piece)) piece = moved(piece, 0, 1);
  }
  if (!fits(game, rules, piece)) {
    endGame(game, "block_out");
    return;
  }
  game.control.lowest = bottomOf(piece);
  settle(game, rules, piece);
  descend(game, rules, 1);
}

/** Adds a piece to the queue, or spawns it if the game was waiting. */
export function feed(game: Game, rules: Rules, kind: Kind): void {
  if (game.piece) game.next.push(kind);
  else spawn(game, rules, kind);
}
