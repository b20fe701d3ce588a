import { expect, test } from "vitest";
import { seededRandom } from "../../test/random";
import { plainRuleset } from "../../test/ruleset";
import { queuedRows, refill } from "../engine/garbage";
import { ACTIONS, copyGame, GARBAGE, LETTERS } from "../engine/state";
import { faultOf } from "./fault";
import { MAX_INCOMING_ROWS, parsePieces, positionOf, queueOf, spell } from "./position";
import { MAX_HISTORY, Sandbox } from "./sandbox";

const STILL = { gravity: 0, rate: 0, messy: false };

function sandboxOf(queue = "", conditions = {}, changes = {}) {
  const { rules, tables } = plainRuleset(changes);
  const sandbox = new Sandbox([positionOf(rules, tables, { next: parsePieces(queue, "queue") })], {
    ...STILL,
    ...conditions,
  });
  let time = 0;
  const board = () => sandbox.round.value.board(0);
  const play = (actions: string) => {
    for (const action of actions.split(" ")) sandbox.round.value.act(action, time);
  };
  const wait = (seconds: number) => {
    for (const end = time + seconds * 1000; time < end; time += 100) sandbox.round.value.advance(time);
    sandbox.round.value.advance(time);
  };
  const looks = () => {
    const { cells, piece, hold, next, garbage, lines, score, pieces, end } = copyGame(board());
    return { cells, piece, hold, next: next.slice(0, 5), garbage, lines, score, pieces, end };
  };
  return { sandbox, board, play, wait, looks };
}

test.each([1, 2, 3, 4, 5])("undo and redo go through every piece and change, seed %i", (seed) => {
  const random = seededRandom(seed);
  const below = (n: number) => Math.floor(random() * n);
  const { sandbox, play, looks } = sandboxOf("", {}, { height: 38, hold: false });
  const steps = [looks()];
  for (let i = 0; i < 9; i++) {
    [
      () => play(`${ACTIONS[below(7)]} ${ACTIONS[below(7)]} hard`),
      () => play("left_wall hard"),
      () => sandbox.attack(1),
      () => sandbox.setQueue([1 + below(7)]),
      () => sandbox.paint(below(10), below(3), GARBAGE, false),
    ][below(5)]();
    steps.push(looks());
  }
  for (const step of steps.toReversed()) {
    expect(looks()).toEqual(step);
    sandbox.undo();
  }
  expect(sandbox.canUndo).toBe(false);
  for (const step of steps) {
    expect(looks()).toEqual(step);
    sandbox.redo();
  }
});

test("the queue is played first, random bags follow, and an undo deals the same again", () => {
  const { sandbox, board, play } = sandboxOf("t, o", {}, { height: 38 });
  const nine = () =>
    Array.from({ length: 9 }, () => {
      const { kind } = board().piece;
      play("hard");
      return LETTERS[kind];
    }).join("");
  const first = nine();
  expect(first.slice(0, 2) + [...first.slice(2)].sort().join("")).toBe("TOIJLOSTZ");
  sandbox.restart();
  expect(nine()).toBe(first);
});

test("a new piece drops what could have been redone", () => {
  const { sandbox, play } = sandboxOf();
  play("hard hard");
  sandbox.undo();
  sandbox.undo();
  play("left hard");
  expect(sandbox.canRedo).toBe(false);
});

test("undo takes back a hold, or a fatal piece, before it takes back a step", () => {
  const { sandbox, board, play, looks } = sandboxOf("OTOOOOOOOOOOOO");
  play("hard");
  const before = looks();
  play("hold");
  sandbox.undo();
  expect(looks()).toEqual(before);
  let last = before;
  for (; !sandbox.over.value; play("hard")) last = looks();
  expect(board().end).toBe("block_out");
  sandbox.undo();
  expect([looks(), sandbox.over.value]).toEqual([last, false]);
});

test("a stroke is one step, and painting over the entry loses no piece", () => {
  const { sandbox, board, looks } = sandboxOf("TIO");
  const before = looks();
  for (let x = 0; x < 9; x++) sandbox.paint(x, 20, GARBAGE, x > 0);
  expect(board().end).toBe("block_out");
  expect(spell(queueOf(sandbox.now()))).toMatch(/^TIO/);
  sandbox.undo();
  expect(looks()).toEqual(before);
});

test("without gravity a piece neither falls nor locks, and with it the piece waits for the first key", () => {
  const { sandbox, board, play, wait } = sandboxOf("T");
  const { y } = board().piece;
  play("left");
  wait(30);
  expect(board().piece.y).toBe(y);
  play("sonic");
  wait(30);
  expect(board().pieces).toBe(0);

  sandbox.setConditions({ ...STILL, gravity: null });
  sandbox.restart();
  wait(30);
  expect(board().piece.y).toBe(y);
  play("left");
  wait(20);
  expect(board().pieces).toBe(1);
});

test("garbage comes on demand or at the rate, and up to a limit", () => {
  const { sandbox, board, play, wait } = sandboxOf("O", { rate: 60, messy: true });
  sandbox.attack(4);
  expect([board().due, board().garbage.length]).toEqual([4, 4]);
  play("hard");
  expect(board().received).toBe(4);
  wait(60);
  expect(queuedRows(board())).toBeGreaterThan(55);
  expect(queuedRows(board())).toBeLessThanOrEqual(60);
  wait(120);
  expect(board().pending).toBe(MAX_INCOMING_ROWS);
});

test("the history has a limit, and the start outlasts it", () => {
  const { sandbox, board, play } = sandboxOf("I".repeat(140), {}, { width: 4 });
  sandbox.now().sequence.known.push(...Array(MAX_HISTORY + 20).fill(1));
  for (let i = 0; i < MAX_HISTORY + 5; i++) play("hard");
  while (sandbox.canUndo) sandbox.undo();
  expect(board().pieces).toBe(5);
  sandbox.restart();
  expect(board().pieces).toBe(0);
});

test("a finesse fault names the shorter way", () => {
  const { sandbox, board, play } = sandboxOf("T");
  const cells = board().cells.slice();
  play("left left left hard");
  const faultWith = (presses: number) =>
    faultOf(sandbox.round.value, { index: 0, cells, lock: board().last, presses });
  expect([faultWith(3), faultWith(1)]).toEqual(["3 presses for 1: hold left.", undefined]);
});

test("a dig goes on with the rows that were to come, and past its goal", () => {
  const { rules, tables } = plainRuleset({ width: 4, height: 10, goal_garbage: 1 });
  const position = positionOf(rules, tables, { holes: "010101", next: parsePieces("JOO", "queue") });
  refill(position.board, rules);
  const sandbox = new Sandbox([position], STILL);
  for (const action of ["cw", "left_wall", "hard"] as const) sandbox.round.value.act(action, 0);
  expect(sandbox.round.value.board(0)).toMatchObject({ garbage_cleared: 1, received: 6, end: "" });
  sandbox.undo();
  expect(sandbox.round.value.board(0)).toMatchObject({ garbage_cleared: 0, received: 5 });
});
