import { resolveSettings } from "../net/api";
import type { Profile, Settings, Standing } from "../net/wire";
import { duration, points } from "./format";
import { remembered } from "./remembered";

/** A solo game with a personal best of its own, as the settings that create it. */
export type Course = Pick<Settings, "mode" | "preset"> & { goal_lines?: 0; goal_garbage?: number };

/** How a run did against the best before it. A mark is ticks in a race, and otherwise points. */
export interface Outcome {
  best: number;
  improved: boolean;
}

/** The key's version rises when a change of the rules makes old marks incomparable. */
const bests = remembered<Record<string, number>>("bests.1", {});

/** The splits of the best sprint under each preset. */
export const bestSplits = remembered<Record<string, { round: string; ticks: number[] }>>("splits", {});

/** Whether a mode, a leaderboard or a course is run against the clock. */
export const isRace = (name: string) => /^(sprint|dig)/.test(name);

const keyOf = ({ mode, preset, goal_lines, goal_garbage }: Course) =>
  `${mode}${goal_garbage ?? ""} ${preset}${goal_lines === 0 ? " endless" : ""}`;

export function bestOf(course: Course): number | undefined {
  const mark = bests.value[keyOf(course)];
  return Number.isFinite(mark) ? mark : undefined;
}

export function forgetBests() {
  bests.value = {};
  bestSplits.value = {};
}

/** Keeps a mark if it is the best yet, and says whether it is. */
function offer(key: string, mark: number): boolean {
  const best = bests.value[key];
  const better = !Number.isFinite(best) || (isRace(key) ? -1 : 1) * (mark - Number(best)) > 0;
  if (better) bests.value = { ...bests.value, [key]: mark };
  return better;
}

/** Takes in the bests that the server has from all of a player's devices, but for one round's. */
export function adoptBests({ bests: ranked, personal_bests = [] }: Profile, except?: string) {
  // Runs from before the server kept personal bests are known from the leaderboards.
  const older = ranked.map(({ board, ...entry }) => ({ ...entry, course: `${board} versus` }));
  for (const { course, value, round } of [...older, ...personal_bests])
    if (round !== except) offer(course, value);
}

export const formatMark = ({ mode }: Pick<Course, "mode">, mark: number) =>
  (isRace(mode) ? duration : points)(mark);

/** A run's mark, if it earned one: a race must be finished, and no run may be given up. */
export function markOf({ mode }: Pick<Course, "mode">, run: Standing): number | undefined {
  if (isRace(mode)) return run.end === "finished" ? run.ticks : undefined;
  return run.end === "forfeit" ? undefined : run.score;
}

/** Keeps a run's mark if it is the best yet. A run under changed rules compares with nothing, and gives null. */
export async function recordRun(settings: Settings, run: Standing): Promise<Outcome | null> {
  const { mode, preset, goal_lines, goal_garbage } = settings;
  const course: Course = {
    mode,
    preset,
    ...(mode === "marathon" && goal_lines === 0 && { goal_lines }),
    ...(mode === "dig" && { goal_garbage }),
  };
  const standard = { ...(await resolveSettings(course)).settings, countdown: settings.countdown };
  if (Object.entries(standard).some(([name, value]) => settings[name as keyof Settings] !== value))
    return null;

  const mark = markOf(course, run);
  if (mark && offer(keyOf(course), mark)) return { best: mark, improved: true };
  const best = bestOf(course);
  return best === undefined ? null : { best, improved: false };
}
