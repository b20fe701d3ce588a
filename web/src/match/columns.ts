import { say } from "../lang/say";
import type { Figures } from "../net/wire";
import { duration, points } from "../screens/format";
import type { Column } from "../screens/game/FigureTable";
import { showsFigures } from "../screens/game/figures";
import { rateColumns, speedColumn } from "../screens/game/rates";

const linesColumn = (): Column<Figures> => [say("common.lines"), (f) => points(f.lines)];
const timeColumn = (): Column<Figures> => [say("match.time"), (f) => duration(f.ticks)];

export const versusColumns = (): Column<Figures>[] => [
  ...(showsFigures() ? rateColumns() : []),
  linesColumn(),
  timeColumn(),
];

export const soloColumns = (): Column<Figures>[] => [
  ...(showsFigures() ? [speedColumn()] : []),
  [say("common.pieces"), (f) => points(f.pieces)],
  [say("match.score"), (f) => points(f.score)],
  linesColumn(),
  timeColumn(),
];
