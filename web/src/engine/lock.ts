import { countLines, place, stackHeight } from "./board";
import { cancel, rise } from "./garbage";
import { levelOf } from "./gravity";
import { bottomOf } from "./piece";
import { attackOf, scoreOf } from "./reward";
import { endGame, spawn } from "./spawn";
import { spinOf } from "./spin";
import type { Game, Lock, Ruleset, Spin } from "./state";

/** Locks the falling piece where it is: place, clear, score, cancel, send, rise, spawn. */
export function lock(game: Game, ruleset: Ruleset): void {
  const { rules } = ruleset;
  const { piece } = game;
  if (!piece) return;
  const spin = spinOf(game, rules, piece, game.control.twist);
  const cleared = place(game, rules, piece);
  const lines = countLines(cleared);
  const grade = { spin, perfect: lines > 0 && stackHeight(game) === 0, ...chain(game, lines, spin) };
  const attack = attackOf(ruleset, { lines, ...grade });
  const sent = cancel(game, attack);

  game.last = { piece, cleared, ...grade, attack, sent };
  game.score += scoreOf(ruleset, { lines, ...grade }, levelOf(game));
  game.pieces++;
  game.lines += lines;
  game.attack += attack;
  game.sent += sent;
  game.control.held = false;

  if (rules.goal_lines > 0 && game.lines >= rules.goal_lines) endGame(game, "finished");
  else if (lines === 0 && rules.lock_out && bottomOf(piece) >= rules.height) endGame(game, "lock_out");
  else if (lines === 0 && !rise(game, rules)) endGame(game, "top_out");
  else spawn(game, rules, game.next.shift());
}

/** Advances the combo and the back-to-back chain, and returns this lock's place in them. */
function chain(game: Game, lines: number, spin: Spin): Pick<Lock, "combo" | "back_to_back"> {
  if (lines === 0) {
    game.combo = 0;
    return { combo: 0, back_to_back: false };
  }
  const difficult = lines === 4 || spin !== "none";
  game.back_to_back = difficult ? game.back_to_back + 1 : 0;
  return { combo: game.combo++, back_to_back: game.back_to_back > 1 };
}
