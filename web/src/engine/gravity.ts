import { lookup } from "./lookup";
import { type Game, type Rules, type Tables, TICK_RATE } from "./state";

/** Gravity is counted in millionths of a row a tick. */
export const WHOLE_ROW = 1_000_000;
const MAX_GRAVITY = 20 * WHOLE_ROW;
const RAMP_AFTER_SECONDS = 60;
const RAMP_PER_SECOND = 2_500;
const LINES_PER_LEVEL = 10;

export function levelOf(game: Pick<Game, "lines">): number {
  return 1 + Math.floor(game.lines / LINES_PER_LEVEL);
}

/** Gravity in millionths of a row a tick. */
export function fallRate(game: Pick<Game, "lines" | "tick">, rules: Rules, tables: Tables): number {
  switch (rules.gravity) {
    case "levels":
      return lookup(tables.level_gravity, levelOf(game) - 1);
    case "ramp": {
      const seconds = Math.max(Math.floor(game.tick / TICK_RATE) - RAMP_AFTER_SECONDS, 0);
      return Math.min(rules.gravity_rate + RAMP_PER_SECOND * seconds, MAX_GRAVITY);
    }
    case "fixed":
      return rules.gravity_rate;
  }
}

/** Gravity in rows a tick. */
export function gravityOf(game: Pick<Game, "lines" | "tick">, rules: Rules, tables: Tables): number {
  return fallRate(game, rules, tables) / WHOLE_ROW;
}
