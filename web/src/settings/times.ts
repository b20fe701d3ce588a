// The handling's times, which are kept in milliseconds and which players also know in frames.
import { TICK_RATE } from "../engine/state";
import { FIELDS } from "../prefs/schema";

export type TimeName = "das" | "arr" | "dasCut";
export type Unit = "ms" | "frames";

const MS_PER: Record<Unit, number> = { ms: 1, frames: 1000 / TICK_RATE };

const toTenth = (value: number) => Math.round(value * 10) / 10;

/** A time as it is shown in a unit. */
export const inUnit = (ms: number, unit: Unit) => toTenth(ms / MS_PER[unit]);

export const longest = (name: TimeName, unit: Unit) => inUnit(FIELDS[name].max, unit);

/** An amount of a unit in milliseconds, or undefined if the setting cannot have it. */
export function timeFrom(name: TimeName, amount: number, unit: Unit): number | undefined {
  if (!(amount >= 0 && amount <= longest(name, unit))) return;
  // The limits are whole milliseconds, a hair under their 5 and 20 frames.
  return Math.min(toTenth(toTenth(amount) * MS_PER[unit]), FIELDS[name].max);
}

/** A number as people type it, with a point or a comma, or NaN. */
export const parseDecimal = (text: string) =>
  /^\s*(\d+[.,]?\d*|[.,]\d+)\s*$/.test(text) ? Number(text.replace(",", ".")) : Number.NaN;
