import { expect, test } from "vitest";
import type { Grade, GradedPiece, Reason } from "../net/wire";
import { lessonOf } from "./lesson";

const game = (...notes: [Grade, Reason?][]) =>
  notes.map(([grade, reason], tick) => ({ grade, reason, tick }) as GradedPiece);

test("the lesson is the kind of mistake that cost most, at the first of its worst moments", () => {
  const pieces = game(
    ["inaccuracy", "rough"],
    ["mistake", "hole"],
    ["inaccuracy", "rough"],
    ["blunder", "hole"],
    ["inaccuracy", "rough"],
    ["mistake", "rough"],
    ["blunder", "hole"],
  );
  expect(lessonOf(pieces)).toEqual({ reason: "hole", count: 3, piece: pieces[3] });
});

test("a stack that was too high is the lesson only if nothing led to it", () => {
  expect(lessonOf(game(["mistake", "hole"], ["blunder", "too_high"]))?.reason).toBe("hole");
  expect(lessonOf(game(["best"], ["blunder", "too_high"]))?.reason).toBe("too_high");
});

test("a game without a fault has no lesson", () => {
  expect(lessonOf(game(["best"], ["good"]))).toBeUndefined();
  expect(lessonOf([])).toBeUndefined();
});
