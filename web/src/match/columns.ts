import type { Figures } from "../net/wire";
import { duration, points } from "../screens/format";
import type { Column } from "../screens/game/FigureTable";
import { RATES, SPEED } from "../screens/game/rates";

const LINES: Column<Figures> = ["Lines", (f) => points(f.lines)];
const TIME: Column<Figures> = ["Time", (f) => duration(f.ticks)];

export const VERSUS_COLUMNS: Column<Figures>[] = [...RATES, LINES, TIME];

export const SOLO_COLUMNS: Column<Figures>[] = [
  SPEED,
  ["Pieces", (f) => points(f.pieces)],
  ["Score", (f) => points(f.score)],
  LINES,
  TIME,
];
