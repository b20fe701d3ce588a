import { expect, test } from "vitest";
import { gapOf, splitsOf, stagesOf } from "./times";

test("a run is timed at every tenth line, and at its goal", () => {
  expect([40, 25, 2, 0].map(stagesOf)).toEqual([[10, 20, 30, 40], [10, 20, 25], [2], []]);
});

test("a split is the first lock that reaches or passes its lines, and none for those never reached", () => {
  const locks = [8, 12, 12, 19, 20, 29].map((lines, i) => ({ lines, tick: 100 * i }));
  expect(splitsOf(locks, 40)).toEqual([100, 400]);
});

test("a gap is ahead, behind, or too small to show", () => {
  expect(gapOf(600, 690, 1)).toEqual({ standing: "ahead", text: "−1.5" });
  expect(gapOf(601, 600, 2)).toEqual({ standing: "behind", text: "+0.02" });
  expect(gapOf(601, 600, 1)).toEqual({ standing: "level", text: "±0.0" });
});
