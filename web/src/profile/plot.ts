// Where a series' steps lie on a chart, and what the chart says.

import { formatDate } from "../lang/intl";
import { say } from "../lang/say";
import type { Series } from "../net/wire";
import { isRace } from "../screens/bests";
import { rankedValue } from "./wording";

/** In hundredths of the chart, from its top left. */
export interface Spot {
  x: number;
  y: number;
}

export const dayOf = (time: string) => formatDate(time, { dateStyle: "medium" });

function spread(values: number[]): number[] {
  const [low, high] = [Math.min(...values), Math.max(...values)];
  return values.map((value) => (high > low ? (100 * (value - low)) / (high - low) : 50));
}

/** Time runs to the right, and better is higher, so a shorter race is too. */
export function spotsOf({ board, steps }: Series): Spot[] {
  const xs = spread(steps.map(({ played_at }) => Date.parse(played_at)));
  const ys = spread(steps.map(({ value }) => (isRace(board) ? value : -value)));
  return xs.map((x, i) => ({ x, y: ys[i] ?? 0 }));
}

/** A best stands until it is beaten, so its line is a staircase. */
export const pathOf = (spots: Spot[], stairs: boolean) =>
  spots.map(({ x, y }, i) => (i === 0 ? `M${x} ${y}` : stairs ? `H${x}V${y}` : `L${x} ${y}`)).join("");

export function describe({ board, steps }: Series): string {
  const moments = steps.map(({ value, played_at }) =>
    say("profile.moment", { value: rankedValue({ board, value }), day: dayOf(played_at) }),
  );
  if (steps.length === 1) return `${moments[0]}.`;
  const [first, last] = [moments[0], moments.at(-1)];
  if (board !== "rating") return say("profile.courseOfBests", { first, last, count: steps.length - 1 });
  const values = steps.map(({ value }) => value);
  return say("profile.courseOfRating", {
    first,
    last,
    count: steps.length,
    low: Math.min(...values),
    high: Math.max(...values),
  });
}
