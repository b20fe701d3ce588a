import { ghostOf, stackHeight } from "../engine/board";
import { type Game, MAX_WIDTH, type Rules } from "../engine/state";

const FACTOR = 1031;
const MODULUS = 2_097_143;
const BOX_OFFSET = 3;

/** Sums up what a hard drop would do now, as the server does: where the piece would lock, and on what. */
export function landingOf(game: Game, rules: Rules): number | undefined {
  const ghost = ghostOf(game, rules);
  if (!ghost) return;
  const rows = Array.from({ length: stackHeight(game) }, (_, y) =>
    game.cells
      .subarray(y * MAX_WIDTH, (y + 1) * MAX_WIDTH)
      .reduce((filled, kind, x) => filled | (Math.sign(kind) << x), 0),
  );
  const parts = [...rows, ghost.kind, ghost.rot, ghost.x + BOX_OFFSET, ghost.y + BOX_OFFSET, game.hold];
  return 1 + parts.reduce((sum, n) => (sum * FACTOR + n) % MODULUS, 0);
}
