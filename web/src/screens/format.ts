import { TICK_RATE } from "../engine/state";
import { fixed, grouped } from "../lang/intl";

export const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const points = (score: number) => grouped(score);

/** Minutes, seconds and hundredths, such as 1:07.25. */
export function duration(ticks: number): string {
  const seconds = (ticks % (60 * TICK_RATE)) / TICK_RATE;
  return `${Math.floor(ticks / (60 * TICK_RATE))}:${fixed(seconds, 2).padStart(5, "0")}`;
}

export const rate = (amount: number, ticks: number) => ticks && (amount * TICK_RATE) / ticks;

export const perSecond = (amount: number, ticks: number) => fixed(rate(amount, ticks), 2);

export const perMinute = (amount: number, ticks: number) => fixed(60 * rate(amount, ticks), 1);
