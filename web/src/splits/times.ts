// A run's splits: the tick at which it reached each tenth line, and its goal.
import { TICK_RATE } from "../engine/state";
import { fixed } from "../lang/intl";

export const SPLIT_LINES = 10;

/** The line counts at which a run to a goal is timed. */
export const stagesOf = (goal: number) =>
  Array.from({ length: Math.ceil(goal / SPLIT_LINES) }, (_, i) => Math.min((i + 1) * SPLIT_LINES, goal));

/** Takes the lines as they stood after each lock, in order. */
export const splitsOf = (locks: readonly { tick: number; lines: number }[], goal: number): number[] =>
  stagesOf(goal).flatMap((stage) => locks.find(({ lines }) => lines >= stage)?.tick ?? []);

export interface Gap {
  standing: "ahead" | "behind" | "level";
  /** In seconds, with a sign. */
  text: string;
}

export function gapOf(ticks: number, best: number, decimals: number): Gap {
  const seconds = fixed(Math.abs(ticks - best) / TICK_RATE, decimals);
  if (seconds === fixed(0, decimals)) return { standing: "level", text: `±${seconds}` };
  return ticks < best
    ? { standing: "ahead", text: `−${seconds}` }
    : { standing: "behind", text: `+${seconds}` };
}
