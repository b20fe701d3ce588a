// The splits of stored runs.
import { resolveSettings } from "../net/api";
import { getProfile } from "../net/history";
import { RULE_NAMES, type Settings } from "../net/wire";
import { Recording } from "../replay/recording";
import { getScript } from "../replay/script";
import { bestSplits } from "../screens/bests";
import { splitsOf } from "./times";

export interface Run {
  settings: Settings;
  round: string;
  token?: string;
}

async function readSplits(round: string, token?: string): Promise<number[]> {
  const script = await getScript(round, token);
  const recording = await Recording.of(script);
  return splitsOf(recording.marks(script.games[0]?.seat ?? 0), script.round.settings.goal_lines);
}

/** The round of the player's best from any device, if the run's rules are those of a course. */
async function bestRound({ settings, token }: Run): Promise<string | undefined> {
  const { mode, preset } = settings;
  const [standard, profile] = await Promise.all([resolveSettings({ mode, preset }), getProfile({ token })]);
  if (RULE_NAMES.some((name) => settings[name] !== standard.settings[name])) return;
  const personal = profile.personal_bests?.find(({ course }) => course === `${mode} ${preset}`);
  // A run from before the server kept personal bests is known from its leaderboard.
  const ranked = profile.bests.find(({ board }) => board === mode && preset === "versus");
  return (ranked && !(personal && personal.value <= ranked.value) ? ranked : personal)?.round;
}

/** They are kept in the browser, so that they outlast the replay. */
async function splitsOfBest(round: string, { settings, token }: Run): Promise<number[]> {
  const kept = bestSplits.value[settings.preset];
  if (kept?.round === round && Array.isArray(kept.ticks)) return kept.ticks;
  const ticks = await readSplits(round, token);
  bestSplits.value = { ...bestSplits.value, [settings.preset]: { round, ticks } };
  return ticks;
}

let latest: { round: string; splits: Promise<number[]> } | undefined;

/** The splits of the best before a run, or none. They are looked up once, for the run may then become the best. */
export function splitsToBeat(run: Run): Promise<number[]> {
  if (latest?.round !== run.round) {
    const splits = bestRound(run).then((best) => (best && best !== run.round ? splitsOfBest(best, run) : []));
    latest = { round: run.round, splits: splits.catch(() => []) };
  }
  return latest.splits;
}

/** The splits of a run that has ended. */
export async function splitsOfRun(run: Run): Promise<number[]> {
  const best = await bestRound(run);
  return best === run.round ? splitsOfBest(best, run) : readSplits(run.round, run.token);
}
