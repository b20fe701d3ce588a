// The server counts in ticks and millionths. People think in milliseconds and rows a second.

import { TICK_RATE } from "../../engine/state";
import { type Key, say } from "../../lang/say";
import type { Setting, Settings } from "../../net/wire";

interface Scale {
  unit?: Key;
  /** What is typed is rounded, so it need not be whole. */
  rounds?: boolean;
  show(value: number): number;
  read(shown: number): number;
}

const TICKS: Scale = {
  unit: "rules.unit.ms",
  rounds: true,
  show: (ticks) => Math.round((ticks * 1000) / TICK_RATE),
  read: (ms) => Math.round((ms * TICK_RATE) / 1000),
};

const GRAVITY: Scale = {
  unit: "rules.unit.rowsASecond",
  rounds: true,
  show: (rate) => Math.round((rate * TICK_RATE) / 1e4) / 100,
  // Rounded up, or a row would take a tick longer than was asked for.
  read: (rows) => Math.ceil((Math.round(rows * 100) * 1e4) / TICK_RATE),
};

const SCALES: { [Name in keyof Settings]?: Partial<Scale> } = {
  lock_delay: TICKS,
  garbage_delay: TICKS,
  gravity_rate: GRAVITY,
  ramp_growth: GRAVITY,
  late_growth: {
    unit: "rules.unit.percent",
    rounds: true,
    show: (n) => n / 10,
    read: (percent) => Math.round(percent * 10),
  },
};

/** By the schema's name for them. */
const UNITS: Record<string, Key> = {
  s: "rules.unit.seconds",
  "%": "rules.unit.percent",
  wins: "rules.unit.wins",
  rows: "rules.unit.rows",
  columns: "rules.unit.columns",
  clears: "rules.unit.clears",
  pieces: "rules.unit.pieces",
  lines: "rules.unit.lines",
};

export const scaleOf = ({ name, unit = "" }: Setting): Scale => ({
  unit: UNITS[unit],
  show: Number,
  read: Number,
  ...SCALES[name],
});

export function unitFor(setting: Setting, count: number): string {
  const { unit } = scaleOf(setting);
  return unit ? say(unit, { count }) : "";
}

/** "3 wins" */
export const withUnit = (setting: Setting, amount: number) =>
  say("rules.amount", { amount, unit: unitFor(setting, amount) }).trim();

/** Turns typed text into a setting's value, or says what is wrong with it. A decimal comma is a point. */
export function parseAmount(setting: Setting, text: string): { value: number } | { problem: string } {
  const { show, read, rounds } = scaleOf(setting);
  const value = text.trim() ? read(Number(text.replace(",", "."))) : Number.NaN;
  if (Number.isInteger(value) && value >= setting.min && value <= setting.max) return { value };
  const [min, max] = [show(setting.min), withUnit(setting, show(setting.max))];
  return {
    problem: rounds
      ? say("rules.enterNumberFromMin", { min, max })
      : say("rules.enterWholeNumber", { min, max }),
  };
}
