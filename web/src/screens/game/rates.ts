import type { Figures } from "../../net/wire";
import { perMinute, perSecond, rate } from "../format";
import type { Column } from "./FigureTable";

export const SPEED: Column<Figures> = ["Pieces/s", (f) => perSecond(f.pieces, f.ticks)];

/** For a round that was played before the figure was counted. */
const UNKNOWN = "–";

/** They serve a round and a match alike, so a match's rates are its totals divided. */
export const RATES: Column<Figures>[] = [
  SPEED,
  ["Attack/min", (f) => perMinute(f.attack, f.ticks)],
  ["Attack/piece", (f) => (f.pieces && f.attack / f.pieces).toFixed(2)],
  [
    "VS",
    ({ attack, garbage_cleared: dug, ticks }) =>
      dug === undefined ? UNKNOWN : (100 * rate(attack + dug, ticks)).toFixed(1),
  ],
  ["Spike", (f) => f.largest_spike ?? UNKNOWN],
];
