import { TICK_RATE } from "../engine/state";

export const capitalize = (word: string) => word.charAt(0).toUpperCase() + word.slice(1);

export const count = (n: number, noun: string) => `${n} ${noun}${n === 1 ? "" : "s"}`;

export const points = (score: number) => score.toLocaleString("en");

/** Minutes, seconds and hundredths, such as 1:07.25. */
export function duration(ticks: number): string {
  const seconds = (ticks % (60 * TICK_RATE)) / TICK_RATE;
  return `${Math.floor(ticks / (60 * TICK_RATE))}:${seconds.toFixed(2).padStart(5, "0")}`;
}

export const rate = (amount: number, ticks: number) => ticks && (amount * TICK_RATE) / ticks;

export const perSecond = (amount: number, ticks: number) => rate(amount, ticks).toFixed(2);

export const perMinute = (amount: number, ticks: number) => (60 * rate(amount, ticks)).toFixed(1);
