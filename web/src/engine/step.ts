import { fallRate, WHOLE_ROW } from "./gravity";
import { lock } from "./lock";
import { descend, resting } from "./movement";
import { endGame } from "./spawn";
import { FIELD_ROWS, type Game, type Ruleset, TICK_RATE } from "./state";

/** Closes the open tick, running gravity and then the lock timer, and opens the next. */
export function step(game: Game, ruleset: Ruleset): void {
  fall(game, ruleset);
  runTimer(game, ruleset);
  // A game ends on the tick of its last lock, whatever caused the lock.
  if (game.end) return;
  game.tick++;
  game.control.actions = 0;
  game.control.dropped = false;
  const goal = ruleset.rules.goal_seconds * TICK_RATE;
  if (goal > 0 && game.tick >= goal) endGame(game, "finished");
}

function fall(game: Game, ruleset: Ruleset): void {
  if (!game.piece) return;
  const { rules, tables } = ruleset;
  const progress = game.control.fall + fallRate(game, rules, tables);
  const rows = Math.floor(progress / WHOLE_ROW);
  game.control.fall = progress % WHOLE_ROW;
  if (descend(game, rules, rows) < rows && rules.lock_delay === 0) lock(game, ruleset);
}

/** With no resets left the timer counts in the air too, which is what bounds the life of a piece. */
function runTimer(game: Game, ruleset: Ruleset): void {
  const { rules } = ruleset;
  const { piece, control } = game;
  if (!piece || rules.lock_delay === 0) return;
  const spent = control.touched && control.resets === rules.lock_resets;
  if (!spent && !resting(game, rules, piece)) return;
  if (++control.timer < rules.lock_delay) return;
  descend(game, rules, FIELD_ROWS);
  lock(game, ruleset);
}
