// The server counts in ticks and millionths. People think in milliseconds and rows a second.
import { TICK_RATE } from "../../engine/state";
import type { Setting, Settings } from "../../net/wire";

interface Scale {
  unit: string;
  /** The unit after a 1, if that differs. */
  one?: string;
  /** What is typed is rounded, so it need not be whole. */
  rounds?: boolean;
  show(value: number): number;
  read(shown: number): number;
}

const TICKS: Scale = {
  unit: "ms",
  rounds: true,
  show: (ticks) => Math.round((ticks * 1000) / TICK_RATE),
  read: (ms) => Math.round((ms * TICK_RATE) / 1000),
};

const GRAVITY: Scale = {
  unit: "rows/s",
  one: "row/s",
  rounds: true,
  show: (rate) => Math.round((rate * TICK_RATE) / 1e4) / 100,
  // Rounded up, or a row would take a tick longer than was asked for.
  read: (rows) => Math.ceil((Math.round(rows * 100) * 1e4) / TICK_RATE),
};

const SCALES: { [Name in keyof Settings]?: Partial<Scale> } = {
  first_to: { one: "win" },
  garbage_cap: { one: "row" },
  lock_delay: TICKS,
  garbage_delay: TICKS,
  gravity_rate: GRAVITY,
  ramp_growth: GRAVITY,
  late_growth: { unit: "%", rounds: true, show: (n) => n / 10, read: (percent) => Math.round(percent * 10) },
  surge_at: { one: "clear" },
  perfect_attack: { one: "row" },
  dig_bonus: { one: "row" },
  opening: { one: "piece" },
};

export const scaleOf = ({ name, unit = "" }: Setting): Scale => ({
  unit,
  show: Number,
  read: Number,
  ...SCALES[name],
});

export const unitFor = ({ unit, one = unit }: Scale, amount: number) => (amount === 1 ? one : unit);

/** Turns typed text into a setting's value, or says what is wrong with it. A decimal comma is a point. */
export function parseAmount(setting: Setting, text: string): { value: number } | { problem: string } {
  const { show, read, unit, rounds } = scaleOf(setting);
  const value = text.trim() ? read(Number(text.replace(",", "."))) : Number.NaN;
  if (Number.isInteger(value) && value >= setting.min && value <= setting.max) return { value };
  const number = rounds ? "a number" : "a whole number";
  return {
    problem: `${`Enter ${number} from ${show(setting.min)} to ${show(setting.max)} ${unit}`.trim()}.`,
  };
}
