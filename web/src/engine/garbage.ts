import { raise } from "./board";
import type { Game, Rules } from "./state";

/** The queued rows that are ready by a tick; without one, all of them. */
export function queuedRows({ garbage }: Game, tick = Infinity): number {
  return garbage.reduce((rows, batch) => (batch.ready <= tick ? rows + batch.rows : rows), 0);
}

function removeOldestRow({ garbage }: Game): void {
  const oldest = garbage.shift();
  if (oldest && oldest.rows > 1) garbage.unshift({ ...oldest, rows: oldest.rows - 1 });
}

/** Spends an attack on the queue, and returns what is left of it. */
export function cancel(game: Game, attack: number): number {
  let left = attack;
  for (; left > 0 && game.garbage.length > 0; left--) removeOldestRow(game);
  return left;
}

/** Raises the ready rows, up to the cap. Returns false on a top-out. */
export function rise(game: Game, rules: Rules): boolean {
  for (let rows = 0; rows < rules.garbage_cap; rows++) {
    const oldest = game.garbage[0];
    if (!oldest || oldest.ready > game.tick) break;
    game.hit_by = oldest.from;
    if (!raise(game, rules, oldest.hole)) return false;
    removeOldestRow(game);
    game.received++;
  }
  return true;
}
