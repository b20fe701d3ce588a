// What a lock earns, in garbage rows and in points.
import { secondsPast } from "./gravity";
import { lookup } from "./lookup";
import { type Game, type Lock, type Rules, type Ruleset, SPINS } from "./state";

const TABLE_PERFECT_ATTACK = 10;
const MAX_ATTACK = 1000;
const COMBO_POINTS = 50;
const LINE_POINTS = 100;
const PERFECT_BACK_TO_BACK_QUAD_POINTS = 3200;

export interface Clear extends Pick<Lock, "spin" | "back_to_back" | "perfect" | "combo"> {
  lines: number;
}

function bySpinAndLines(table: number[][], clear: Clear): number {
  return table[SPINS.indexOf(clear.spin)]?.[clear.lines] ?? 0;
}

/** What the attack table gives, before rounding. */
function tableAttack({ rules, tables }: Ruleset, clear: Clear): number {
  const base = bySpinAndLines(tables.base_attack, clear);
  const chained = clear.back_to_back ? base + 1 : base;
  const perfect = clear.perfect && !rules.perfect_attack ? TABLE_PERFECT_ATTACK : 0;
  switch (rules.attack) {
    case "plain":
      return base;
    case "guideline":
      return perfect || chained + lookup(tables.combo_bonus, clear.combo);
    case "multiplier":
      return perfect + Math.max((chained * (4 + clear.combo)) / 4, lookup(tables.combo_floor, clear.combo));
  }
}

/** Whole rows, multiplied for how long the game has lasted. Quarters of a row are exact in a double. */
function late(game: Pick<Game, "tick">, rules: Rules, rows: number): number {
  const growth = rules.late_growth * secondsPast(game, rules.late_after);
  return Math.floor(growth ? Math.min((rows * (1000 + growth)) / 1000, MAX_ATTACK) : rows);
}

/** The rows that ending a back-to-back chain of that length would earn now. */
export function surgeOf(game: Pick<Game, "tick">, rules: Rules, chain: number): number {
  return rules.surge_at && chain >= rules.surge_at ? late(game, rules, Math.min(chain - 1, MAX_ATTACK)) : 0;
}

/** Whether a clear is a quad or a spin. */
export const skilled = ({ lines, spin }: Pick<Clear, "lines" | "spin">) => lines === 4 || spin !== "none";

/** The garbage rows earned, before cancelling, given the chain that the clear ended and whether it removed garbage. */
export function earnings(game: Game, ruleset: Ruleset, clear: Clear, ended: number, dug: boolean) {
  const { rules } = ruleset;
  return {
    surge: surgeOf(game, rules, ended),
    own: late(game, rules, tableAttack(ruleset, clear)) + (dug && skilled(clear) ? rules.dig_bonus : 0),
    bonus: clear.perfect ? late(game, rules, rules.perfect_attack) : 0,
  };
}

export function scoreOf({ rules, tables }: Ruleset, clear: Clear, level: number): number {
  if (rules.scoring === "lines") return LINE_POINTS * clear.lines;
  let points = bySpinAndLines(tables.clear_points, clear);
  if (clear.back_to_back) points += Math.floor(points / 2);
  points += COMBO_POINTS * clear.combo;
  if (clear.perfect) {
    const chainedQuad = clear.back_to_back && clear.lines === 4;
    points += chainedQuad ? PERFECT_BACK_TO_BACK_QUAD_POINTS : lookup(tables.perfect_points, clear.lines);
  }
  return points * level;
}
