import { lookup } from "./lookup";
import { type Game, type Rules, type Tables, TICK_RATE } from "./state";

/** Gravity is counted in millionths of a row a tick. */
export const WHOLE_ROW = 1_000_000;
const MAX_GRAVITY = 20 * WHOLE_ROW;
/** What a `ramp_after` and a `ramp_growth` of 0 stand for. */
const USUAL_RAMP_AFTER = 60;
const USUAL_RAMP_GROWTH = 2_500;
const LINES_PER_LEVEL = 10;

export function levelOf(game: Pick<Game, "lines">): number {
  return 1 + Math.floor(game.lines / LINES_PER_LEVEL);
}

/** The whole seconds by which a game has outlasted a time. */
export function secondsPast(game: Pick<Game, "tick">, seconds: number): number {
  return Math.max(Math.floor(game.tick / TICK_RATE) - seconds, 0);
}

/** Gravity in millionths of a row a tick. */
export function fallRate(game: Pick<Game, "lines" | "tick">, rules: Rules, tables: Tables): number {
  switch (rules.gravity) {
    case "levels":
      return lookup(tables.level_gravity, levelOf(game) - 1);
    case "ramp": {
      const seconds = secondsPast(game, rules.ramp_after || USUAL_RAMP_AFTER);
      return Math.min(rules.gravity_rate + seconds * (rules.ramp_growth || USUAL_RAMP_GROWTH), MAX_GRAVITY);
    }
    case "fixed":
      return rules.gravity_rate;
  }
}

/** Gravity in rows a tick. */
export function gravityOf(game: Pick<Game, "lines" | "tick">, rules: Rules, tables: Tables): number {
  return fallRate(game, rules, tables) / WHOLE_ROW;
}
