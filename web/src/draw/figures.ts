import { levelOf } from "../engine/gravity";
import type { Round } from "../engine/round";
import { type Board, type Rules, TICK_RATE } from "../engine/state";
import type { Finesse } from "../input/finesse";
import { fixed } from "../lang/intl";
import { say, tongue } from "../lang/say";
import type { FigureName, Prefs } from "../prefs/schema";

export type Chosen = Pick<Prefs, "showFigures" | "figures" | "soloFigure">;

export type Figure = readonly [label: string, value: string];

/** A live rate's time moves on by this much: digits that change every frame cannot be read, and are slow to draw. */
const RATE_TICKS = TICK_RATE / 2;

export function clock(ticks: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const seconds = Math.floor((Math.max(0, ticks) * scale) / TICK_RATE) / scale;
  const rest = fixed(seconds % 60, decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return `${Math.floor(seconds / 60)}:${rest}`;
}

/** The live statistics, most important first. Finesse is known only of the board that is played here. */
export function figuresOf(
  board: Readonly<Board>,
  { rules, tick }: Pick<Round, "rules" | "tick">,
  solo: boolean,
  { showFigures, figures, soloFigure }: Chosen,
  finesse?: Finesse,
): Figure[] {
  const { attack, pieces } = board;
  const ticks = board.end ? board.tick : tick;
  if (!showFigures) {
    if (solo) return goalFigures(board, rules, ticks, []);
    return [
      [say("stage.figure.sent"), `${board.sent}`],
      [say("stage.figure.time"), clock(ticks)],
    ];
  }
  const timed = board.end ? ticks : Math.round(ticks / RATE_TICKS) * RATE_TICKS;
  // A rate over less than a second is noise.
  const seconds = Math.max(1, timed / TICK_RATE);
  const values: Record<FigureName, string | undefined> = {
    pps: fixed(pieces / seconds, 2),
    apm: fixed((attack * 60) / seconds, 1),
    app: fixed(pieces && attack / pieces, 2),
    vs: fixed(((attack + board.garbage_cleared) * 100) / seconds, 1),
    spike: `${board.largest_spike}`,
    finesse: finesse && (finesse.judged ? `${Math.floor((100 * finesse.clean) / finesse.judged)}%` : "-"),
    sent: `${board.sent}`,
    time: clock(ticks),
  };
  const figure = (name: FigureName): Figure => [say(`stage.figure.${name}`), values[name] ?? ""];
  if (!solo) return figures.filter((name) => values[name]).map(figure);

  const own = goalFigures(board, rules, ticks, [figure("pps")]);
  const extra = soloFigure !== "none" && values[soloFigure] && figure(soloFigure);
  // Third, it is among those that a phone has room for.
  if (extra && !own.some(([label]) => label === extra[0])) own.splice(2, 0, extra);
  return own;
}

/** Those that suit a solo game's goal. */
function goalFigures(board: Readonly<Board>, rules: Rules, ticks: number, speed: Figure[]): Figure[] {
  const score: Figure = [
    say("stage.score"),
    `${board.score}`.replace(/\B(?=(\d{3})+$)/g, tongue().groupMark),
  ];
  const left = rules.goal_garbage
    ? rules.goal_garbage - board.garbage_cleared
    : rules.goal_lines - board.lines;
  const hasGoal = rules.goal_garbage || rules.goal_lines;
  const lines: Figure = hasGoal
    ? [rules.goal_garbage ? say("stage.rowsLeft") : say("stage.linesLeft"), `${Math.max(0, left)}`]
    : [say("stage.lines"), `${board.lines}`];
  if (rules.goal_seconds)
    return [
      [say("stage.timeLeft"), clock(rules.goal_seconds * TICK_RATE - ticks, 1)],
      score,
      lines,
      ...speed,
    ];
  if (rules.gravity === "levels")
    return [
      score,
      [say("stage.level"), `${levelOf(board)}`],
      lines,
      [say("stage.figure.time"), clock(ticks)],
    ];
  if (hasGoal) return [lines, [say("stage.figure.time"), clock(ticks, 2)], ...speed];
  return [score, lines, ...speed, [say("stage.figure.time"), clock(ticks)]];
}
