import { countLines, garbageRows, place, stackHeight } from "./board";
import { cancel, refill, rise } from "./garbage";
import { levelOf } from "./gravity";
import { bottomOf } from "./piece";
import { earnings, scoreOf, skilled } from "./reward";
import { endGame, spawn } from "./spawn";
import { spinOf } from "./spin";
import { type Game, type Lock, type Ruleset, TICK_RATE } from "./state";

/** Locks the falling piece where it is: place, clear, score, cancel, send, rise, spawn. */
export function lock(game: Game, ruleset: Ruleset): void {
  const { rules } = ruleset;
  const { piece } = game;
  if (!piece) return;
  const spin = spinOf(game, rules, piece, game.control.twist);
  const buried = garbageRows(game);
  const cleared = place(game, rules, piece);
  const lines = countLines(cleared);
  const perfect = lines > 0 && stackHeight(game) === 0;
  const chained = game.back_to_back;
  const difficult = skilled({ lines, spin }) || (perfect && rules.perfect_chains);
  const grade = { spin, perfect, ...chain(game, lines, difficult) };
  const ended = game.back_to_back ? 0 : chained;
  const dug = buried - garbageRows(game);
  const { surge, own, bonus } = earnings(game, ruleset, { lines, ...grade }, ended, dug > 0);
  const attack = surge + own + bonus;
  const third = Math.round(surge / 3);
  let sent = 0;
  for (const rows of [third, third, surge - 2 * third, own, bonus]) sent += cancel(game, rules, rows);

  game.last = { piece, cleared, ...grade, attack, sent, surge, bonus };
  game.score += scoreOf(ruleset, { lines, ...grade }, levelOf(game));
  game.pieces++;
  game.lines += lines;
  game.attack += attack;
  game.sent += sent;
  game.garbage_cleared += dug;
  if (attack) noteAttack(game, attack);
  game.control.held = false;
  refill(game, rules);

  if (rules.goal_lines > 0 && game.lines >= rules.goal_lines) endGame(game, "finished");
  else if (rules.goal_garbage > 0 && game.garbage_cleared >= rules.goal_garbage) endGame(game, "finished");
  else if (lines === 0 && rules.lock_out && bottomOf(piece) >= rules.height) endGame(game, "lock_out");
  else if (lines === 0 && !rise(game, rules)) endGame(game, "top_out");
  else spawn(game, rules, game.next.shift());
}

/** Advances the combo and the back-to-back chain, and returns this lock's place in them. */
function chain(game: Game, lines: number, difficult: boolean): Pick<Lock, "combo" | "back_to_back"> {
  if (lines === 0) {
    game.combo = 0;
    return { combo: 0, back_to_back: false };
  }
  game.back_to_back = difficult ? game.back_to_back + 1 : 0;
  return { combo: game.combo++, back_to_back: game.back_to_back > 1 };
}

/** Adds an attack to the latest spike, or starts another after a gap of over a second. */
function noteAttack(game: Game, rows: number): void {
  game.spike_rows = rows + (game.tick - game.spike_tick > TICK_RATE ? 0 : game.spike_rows);
  game.spike_tick = game.tick;
  game.largest_spike = Math.max(game.largest_spike, game.spike_rows);
}
