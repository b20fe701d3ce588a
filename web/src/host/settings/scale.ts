// The server counts in ticks and millionths. People think in milliseconds and rows a second.
import { TICK_RATE } from "../../engine/state";
import type { Setting } from "../../net/wire";

interface Scale {
  unit: string;
  show(value: number): number;
  read(shown: number): number;
}

const SCALES: Record<string, Scale> = {
  ticks: {
    unit: "ms",
    show: (ticks) => Math.round((ticks * 1000) / TICK_RATE),
    read: (ms) => Math.round((ms * TICK_RATE) / 1000),
  },
  "millionths of a row a tick": {
    unit: "rows/s",
    show: (rate) => Math.round((rate * TICK_RATE) / 1e4) / 100,
    // Rounded up, or a row would take a tick longer than was asked for.
    read: (rows) => Math.ceil((Math.round(rows * 100) * 1e4) / TICK_RATE),
  },
};

export const scaleOf = ({ unit = "" }: Setting): Scale =>
  SCALES[unit] ?? { unit, show: Number, read: Number };

/** Turns typed text into a setting's value, or says what is wrong with it. A decimal comma is a point. */
export function parseAmount(setting: Setting, text: string): { value: number } | { problem: string } {
  const { show, read, unit } = scaleOf(setting);
  const value = text.trim() ? read(Number(text.replace(",", "."))) : Number.NaN;
  if (Number.isInteger(value) && value >= setting.min && value <= setting.max) return { value };
  const number = setting.unit && setting.unit in SCALES ? "a number" : "a whole number";
  return {
    problem: `${`Enter ${number} from ${show(setting.min)} to ${show(setting.max)} ${unit}`.trim()}.`,
  };
}
