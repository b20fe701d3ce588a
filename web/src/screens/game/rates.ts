import { fixed } from "../../lang/intl";
import { say } from "../../lang/say";
import type { Figures } from "../../net/wire";
import { perMinute, perSecond, rate } from "../format";
import type { Column } from "./FigureTable";

export const speedColumn = (): Column<Figures> => [
  say("common.piecesS"),
  (f) => perSecond(f.pieces, f.ticks),
];

/** For a round that was played before the figure was counted. */
const UNKNOWN = "–";

/** They serve a round and a match alike, so a match's rates are its totals divided. */
export const rateColumns = (): Column<Figures>[] => [
  speedColumn(),
  [say("game.attackMin"), (f) => perMinute(f.attack, f.ticks)],
  [say("game.attackPiece"), (f) => fixed(f.pieces && f.attack / f.pieces, 2)],
  [
    say("common.versusScore"),
    ({ attack, garbage_cleared: dug, ticks }) =>
      dug === undefined ? UNKNOWN : fixed(100 * rate(attack + dug, ticks), 1),
  ],
  [say("common.spike"), (f) => f.largest_spike ?? UNKNOWN],
];
