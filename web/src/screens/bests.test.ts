import { expect, test, vi } from "vitest";
import { adoptBests, bestOf, recordRun } from "./bests";

vi.mock("../net/api", () => ({
  resolveSettings: async (course) => ({ settings: { goal_lines: 40, width: 10, ...course } }),
}));

const standard = (mode, changes = {}) => ({ mode, preset: "versus", goal_lines: 40, width: 10, ...changes });

test("a sprint's best is its shortest finished time", async () => {
  const sprint = standard("sprint");
  expect(await recordRun(sprint, { end: "block_out", ticks: 100 })).toBeNull();
  expect(await recordRun(sprint, { end: "finished", ticks: 900 })).toEqual({ best: 900, improved: true });
  expect(await recordRun(sprint, { end: "finished", ticks: 901 })).toEqual({ best: 900, improved: false });
  expect(await recordRun(sprint, { end: "finished", ticks: 899 })).toEqual({ best: 899, improved: true });
});

test("a run counts only under the standard rules, and if it was not given up", async () => {
  expect(await recordRun(standard("ultra", { width: 4 }), { end: "finished", score: 5000 })).toBeNull();
  expect(await recordRun(standard("ultra"), { end: "forfeit", score: 5000 })).toBeNull();
  expect(bestOf(standard("ultra"))).toBeUndefined();
});

test("each preset of a marathon, and its endless form, has a best of its own", async () => {
  const courses = [{}, { preset: "casual" }, { goal_lines: 0 }].map((changes) =>
    standard("marathon", changes),
  );
  for (const [i, course] of courses.entries()) await recordRun(course, { end: "block_out", score: 300 - i });
  expect(courses.map(bestOf)).toEqual([300, 299, 298]);
});

test("a best from another device is the one to beat, but a run is not compared with itself", async () => {
  const classic = standard("classic");
  const stored = (value, round) => ({
    bests: [],
    personal_bests: [{ course: "classic versus", value, round }],
  });
  adoptBests(stored(500, "elsewhere"), "first");
  expect(await recordRun(classic, { end: "block_out", score: 400 })).toEqual({ best: 500, improved: false });
  adoptBests(stored(600, "second"), "second");
  expect(await recordRun(classic, { end: "block_out", score: 600 })).toEqual({ best: 600, improved: true });
});

test("each length of Dig has its shortest finished time, also from its leaderboard", async () => {
  const [short, long] = [10, 100].map((goal_garbage) => standard("dig", { goal_garbage }));
  adoptBests({ bests: [{ board: "dig100", value: 9000, round: "elsewhere" }] });
  expect(await recordRun(short, { end: "block_out", ticks: 100 })).toBeNull();
  expect(await recordRun(short, { end: "finished", ticks: 900 })).toEqual({ best: 900, improved: true });
  expect(await recordRun(long, { end: "finished", ticks: 9001 })).toEqual({ best: 9000, improved: false });
});
