import { expect, test } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import { apply } from "../engine/action";
import { feed } from "../engine/spawn";
import { type Action, blankBoard, GARBAGE, LETTERS, MAX_WIDTH } from "../engine/state";
import { finesseOf, judge, shortestWay } from "./finesse";

/** Turns have no kicks, and a half turn is there only if asked for. */
function rulesetWith(flips: boolean) {
  const ruleset = plainRuleset();
  const kicks = [0, 1, 2, 3].map((from) =>
    [0, 1, 2, 3].map((to) => (flips || (from + to) % 2 ? [[0, 0]] : [])),
  );
  return { ...ruleset, tables: { ...ruleset.tables, kicks, kicks_i: kicks } };
}

/** Plays one piece on a stack, which is given bottom row first. */
function place(letter: string, actions: string, { flips = true, rows = [] as string[] } = {}) {
  const ruleset = rulesetWith(flips);
  const board = blankBoard(true);
  for (const [y, row] of rows.entries())
    board.cells.set(
      [...row].map((cell) => (cell === "#" ? GARBAGE : 0)),
      y * MAX_WIDTH,
    );
  const cells = board.cells.slice();
  feed(board, ruleset.rules, LETTERS.indexOf(letter));
  for (const action of `${actions} hard`.trim().split(" ")) apply(board, ruleset, action as Action);
  return { ruleset, cells, lock: board.last };
}

test.each([
  ["where it enters", "T", "", 0],
  ["a column aside", "T", "left", 1],
  ["at the wall", "T", "right right right right", 1],
  ["a column from the wall", "T", "right right right", 2],
  ["three turns that are one the other way", "T", "cw cw cw", 1],
  ["a half turn", "L", "cw cw", 1],
  ["upright at the wall", "J", "cw left_wall", 2],
  ["an O that turns for nothing", "O", "cw", 0],
  ["an S in the other of its two upright rotations", "S", "cw left", 1],
  ["a soft drop that it did not need", "T", "left sonic", 1],
])("%s: %s after %j takes %i", (_, letter, actions, fewest) => {
  const { ruleset, cells, lock } = place(letter, actions);
  expect(shortestWay(ruleset, cells, lock)?.length).toBe(fewest);
});

test("without half turns it takes two quarters", () => {
  const { ruleset, cells, lock } = place("L", "cw cw", { flips: false });
  expect(shortestWay(ruleset, cells, lock)?.length).toBe(2);
});

test.each([
  ["a tuck", "O", "sonic left_wall", ["", "", "##"]],
  ["a spin", "T", "cw sonic cw", ["####.#####", "###...####", "####......"]],
])("%s needed a soft drop, and is left out", (_, letter, actions, rows) => {
  const { ruleset, cells, lock } = place(letter, actions, { rows });
  expect(lock.piece.y).toBe(0);
  expect(shortestWay(ruleset, cells, lock)?.length).toBeUndefined();
});

test("a match's finesse is its totals, and a piece that is played again counts once", () => {
  const { ruleset, cells, lock } = place("T", "left");
  const tuck = place("O", "sonic left_wall", { rows: ["", "", "##"] });
  const [first, second] = ["first", "second"].map((id) => ({ ...ruleset, id }) as never);
  expect(judge(first, { index: 0, cells, lock, presses: 2 })).toEqual({ clean: 0, judged: 1 });
  expect(judge(first, { ...tuck, index: 1, presses: 9 })).toEqual({ clean: 0, judged: 1 });
  for (const [index, presses] of [
    [0, 1],
    [1, 3],
    [1, 1],
    [2, 1],
  ])
    judge(second, { index, cells, lock, presses });
  expect(finesseOf(["second"])).toEqual({ clean: 3, judged: 3 });
  expect(finesseOf(["first", "second", "watched"])).toEqual({ clean: 3, judged: 4 });
});
