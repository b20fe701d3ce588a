// What a lock earns, in garbage rows and in points.
import { lookup } from "./lookup";
import { type Lock, type Ruleset, SPINS } from "./state";

const PERFECT_ATTACK = 10;
const COMBO_POINTS = 50;
const LINE_POINTS = 100;
const PERFECT_BACK_TO_BACK_QUAD_POINTS = 3200;

export interface Clear extends Pick<Lock, "spin" | "back_to_back" | "perfect" | "combo"> {
  lines: number;
}

function bySpinAndLines(table: number[][], clear: Clear): number {
  return table[SPINS.indexOf(clear.spin)]?.[clear.lines] ?? 0;
}

/** The garbage rows earned, before cancelling. */
export function attackOf({ rules, tables }: Ruleset, clear: Clear): number {
  const base = bySpinAndLines(tables.base_attack, clear);
  const chained = clear.back_to_back ? base + 1 : base;
  switch (rules.attack) {
    case "plain":
      return base;
    case "guideline":
      return clear.perfect ? PERFECT_ATTACK : chained + lookup(tables.combo_bonus, clear.combo);
    case "multiplier": {
      const multiplied = Math.floor((chained * (4 + clear.combo)) / 4);
      const rows = Math.max(multiplied, lookup(tables.combo_floor, clear.combo));
      return clear.perfect ? rows + PERFECT_ATTACK : rows;
    }
  }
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
