import { expect, test } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import type { Action } from "../engine/state";
import { Lesson } from "./lesson";

const plain = plainRuleset();
const RULES = { ...plain, tables: { ...plain.tables, base_attack: [[0, 0, 1, 2, 4]] } };

const times = (count: number, action: Action): Action[] => Array(count).fill(action);

const ANSWERS: Record<string, Action[]> = {
  move: times(3, "left"),
  turn: times(2, "ccw"),
  drop: ["hard"],
  clear: [...times(3, "right"), "hard"],
  hold: ["hold"],
  fit: [...times(4, "right"), "hard"],
  send: ["ccw", ...times(5, "right"), "hard"],
  dig: ["cw", ...times(3, "left"), "hard"],
};

/** Somebody who takes two seconds over each press. */
function pupil() {
  const lesson = new Lesson(RULES, ["Ada", "Pebble"]);
  let now = 0;
  const wait = (ms: number) => {
    for (const end = now + ms; now < end; now += 50) lesson.round.value.advance(now);
  };
  const press = (...actions: Action[]) => {
    for (const action of actions) {
      lesson.round.value.act(action, now);
      wait(2000);
    }
  };
  const until = (name?: string) => {
    while (lesson.step && lesson.step.name !== name) {
      const step = lesson.step;
      wait(5000); // to read it
      press(...ANSWERS[step.name]);
      expect(lesson.step, `after ${step.name}`).not.toBe(step);
    }
  };
  return {
    lesson,
    wait,
    press,
    until,
    seconds: () => now / 1000,
    board: (seat = 0) => lesson.round.value.board(seat),
  };
}

test("a slow pupil is through in under two minutes", () => {
  const { until, seconds } = pupil();
  until();
  expect(seconds()).toBeLessThan(120);
});

test("nothing falls or locks before dropping is taught", () => {
  const { press, wait, board, lesson } = pupil();
  const before = board().piece;
  press("hard", "sonic", "hold");
  wait(60_000);
  expect(board().piece).toEqual(before);
  expect(lesson.step.name).toBe("move");
});

test("a piece in the wrong place is taken back, with the hold as it was", () => {
  const { press, until, board, lesson } = pupil();
  until("fit");
  const { cells, hold, piece } = structuredClone(board());
  press("hard");
  expect(lesson.step.name).toBe("fit");
  expect(board()).toMatchObject({ cells, hold, piece });
  until();
});

test("a piece that is only lowered locks too", () => {
  const { press, until, lesson } = pupil();
  until("drop");
  press("sonic");
  expect(lesson.step.name).toBe("clear");
});

test("the attack reaches the opponent, and theirs must be dug out", () => {
  const { until, wait, board } = pupil();
  until("dig");
  wait(2000);
  expect([board(1).received, board().received]).toEqual([1 + 4, 3]);
  until();
  expect(board().garbage_cleared).toBe(3);
});
