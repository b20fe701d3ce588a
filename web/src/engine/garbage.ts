import { raise } from "./board";
import type { Game, Rules } from "./state";

/** The queued rows that are ready by a tick; without one, all of them. */
export function queuedRows({ garbage }: Game, tick = Infinity): number {
  return garbage.reduce((rows, batch) => (batch.ready <= tick ? rows + batch.rows : rows), 0);
}

/** Takes up to a number of rows out of the queue, from one batch on, and returns how many it lacked. */
function remove({ garbage }: Game, limit: number, from = 0): number {
  let left = limit;
  for (let batch = garbage[from]; batch && left > 0; batch = garbage[from]) {
    const rows = batch.rows - left;
    left = Math.max(-rows, 0);
    if (rows > 0) garbage[from] = { ...batch, rows };
    else garbage.splice(from, 1);
  }
  return left;
}

/**
 * Spends an attack on the queue, and returns what is left of it. In the opening it cancels as much again, once
 * the queue matches what has been sent. If that takes a batch that is not ready, and so may not have been heard
 * of, the extra spares the batches ahead of it.
 */
export function cancel(game: Game, rules: Rules, attack: number): number {
  const { garbage } = game;
  let rows = 0;
  const matching = garbage.findIndex((batch) => {
    rows += batch.rows;
    return rows >= game.sent;
  });
  const batch = game.pieces < rules.opening && garbage[matching];
  const behind = garbage.length - matching;
  const left = remove(game, attack);
  if (batch) remove(game, attack, batch.ready <= game.tick ? 0 : Math.max(garbage.length - behind, 0));
  return left;
}

/** Raises the ready rows, up to the cap. Returns false on a top-out. */
export function rise(game: Game, rules: Rules): boolean {
  for (let rows = 0; rows < rules.garbage_cap; rows++) {
    const oldest = game.garbage[0];
    if (!oldest || oldest.ready > game.tick) break;
    game.hit_by = oldest.from;
    if (!raise(game, rules, oldest.hole)) return false;
    remove(game, 1);
    game.received++;
  }
  return true;
}

/** Raises rows to dig until they fill half of the visible field, or none is left. */
export function refill(game: Game, rules: Rules): void {
  while (
    game.received < game.holes.length &&
    game.received - game.garbage_cleared < rules.height >> 1 &&
    raise(game, rules, Number(game.holes[game.received]))
  )
    game.received++;
}
