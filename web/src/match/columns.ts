import type { Figures } from "../net/wire";
import { duration, perMinute, perSecond, points } from "../screens/format";
import type { Column } from "../screens/game/FigureTable";

const SPEED: Column<Figures> = ["Pieces/s", (f) => perSecond(f.pieces, f.ticks)];
const LINES: Column<Figures> = ["Lines", (f) => points(f.lines)];
const TIME: Column<Figures> = ["Time", (f) => duration(f.ticks)];

/** They serve a round and a match alike, so a match's rates are its totals divided. */
export const VERSUS_COLUMNS: Column<Figures>[] = [
  SPEED,
  ["Attack/min", (f) => perMinute(f.attack, f.ticks)],
  ["Attack/piece", (f) => (f.pieces && f.attack / f.pieces).toFixed(2)],
  LINES,
  TIME,
];

export const SOLO_COLUMNS: Column<Figures>[] = [
  SPEED,
  ["Pieces", (f) => points(f.pieces)],
  ["Score", (f) => points(f.score)],
  LINES,
  TIME,
];
