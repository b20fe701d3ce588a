import { expect, test } from "vitest";
import { stageTitle } from "./stages";

test.each([
  ["single_elimination", { main: 4, third: 1 }, "Round 1, Quarterfinals, Semifinals, Final, Third place"],
  [
    "double_elimination",
    { main: 2, losers: 2, final: 2 },
    "Winners' round 1, Winners' final, Losers' round 1, Losers' final, Grand final, Grand final reset",
  ],
  ["swiss", { main: 2 }, "Round 1, Round 2"],
])("the stages of %s are named by their place", (format, parts, names) => {
  const stages = Object.entries(parts).flatMap(([part, length]) =>
    Array.from({ length }, (_, i) => ({ part, round: i + 1 })),
  );
  expect(stages.map((stage) => stageTitle({ format, stages }, stage)).join(", ")).toBe(names);
});
