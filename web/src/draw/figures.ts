import { levelOf } from "../engine/gravity";
import { type Board, type Rules, TICK_RATE } from "../engine/state";

export type Figure = readonly [label: string, value: string];

export function clock(ticks: number, decimals = 0): string {
  const scale = 10 ** decimals;
  const seconds = Math.floor((Math.max(0, ticks) * scale) / TICK_RATE) / scale;
  const rest = (seconds % 60).toFixed(decimals).padStart(decimals ? 3 + decimals : 2, "0");
  return `${Math.floor(seconds / 60)}:${rest}`;
}

/** The live statistics that suit a game's goal, most important first. */
export function figuresOf(board: Readonly<Board>, rules: Rules, roundTick: number, solo: boolean): Figure[] {
  const ticks = board.end ? board.tick : roundTick;
  // A rate over less than a second is noise.
  const seconds = Math.max(1, ticks / TICK_RATE);
  const speed: Figure = ["PPS", (board.pieces / seconds).toFixed(2)];
  if (!solo) {
    const attack = ((board.attack * 60) / seconds).toFixed(1);
    return [speed, ["APM", attack], ["SENT", `${board.sent}`], ["TIME", clock(ticks)]];
  }
  const score: Figure = ["SCORE", `${board.score}`.replace(/\B(?=(\d{3})+$)/g, ",")];
  const lines: Figure = rules.goal_lines
    ? ["LINES LEFT", `${Math.max(0, rules.goal_lines - board.lines)}`]
    : ["LINES", `${board.lines}`];
  if (rules.goal_seconds)
    return [["TIME LEFT", clock(rules.goal_seconds * TICK_RATE - ticks, 1)], score, lines, speed];
  if (rules.gravity === "levels")
    return [score, ["LEVEL", `${levelOf(board)}`], lines, ["TIME", clock(ticks)]];
  if (rules.goal_lines) return [lines, ["TIME", clock(ticks, 2)], speed];
  return [score, lines, speed, ["TIME", clock(ticks)]];
}
