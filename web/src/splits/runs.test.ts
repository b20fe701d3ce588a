import { beforeEach, expect, test, vi } from "vitest";
import { forgetBests } from "../screens/bests";
import { splitsOfRun, splitsToBeat } from "./runs";

const server = vi.hoisted(() => ({ best: "", replays: {} }));
const settings = { mode: "sprint", preset: "versus", goal_lines: 20 };

vi.mock("../net/api", () => ({ resolveSettings: async () => ({ settings }) }));
vi.mock("../net/history", () => ({
  getProfile: async () => ({ bests: [], personal_bests: [{ course: "sprint versus", round: server.best }] }),
}));
vi.mock("../replay/script", () => ({
  getScript: async (round) => {
    if (!server.replays[round]) throw new Error("expired");
    return { round: { settings }, games: [], ticks: server.replays[round] };
  },
}));
vi.mock("../replay/recording", () => ({
  Recording: {
    of: async ({ ticks }) => ({ marks: () => ticks.map((tick, i) => ({ tick, lines: 10 * (i + 1) })) }),
  },
}));

const newRun = (changes = {}) => ({ settings: { ...settings, ...changes }, round: crypto.randomUUID() });

beforeEach(() => {
  forgetBests();
  Object.assign(server, { best: "old", replays: { old: [300, 700] } });
});

test("a run that becomes the best is still compared with the one before, and is the next to beat", async () => {
  const run = newRun();
  expect(await splitsToBeat(run)).toEqual([300, 700]);
  Object.assign(server, { best: run.round, replays: { [run.round]: [310, 650] } });
  expect(await splitsOfRun(run)).toEqual([310, 650]);
  expect(await splitsToBeat(run)).toEqual([300, 700]);

  server.replays = {};
  expect(await splitsToBeat(newRun())).toEqual([310, 650]);
  forgetBests();
  expect(await splitsToBeat(newRun())).toEqual([]);
});

test("a run is not compared under changed rules, with itself, or with a best that has since been beaten", async () => {
  expect(await splitsToBeat(newRun({ width: 4 }))).toEqual([]);
  expect(await splitsToBeat({ settings, round: "old" })).toEqual([]);
  expect(await splitsToBeat(newRun())).toEqual([300, 700]);
  server.best = "newer, and expired";
  expect(await splitsToBeat(newRun())).toEqual([]);
});
