import { expect, test, vi } from "vitest";
import { blankBoard, GARBAGE } from "../engine/state";
import { DEFAULT_PREFS } from "../prefs/schema";
import { Crowd } from "./crowd";
import { arrange } from "./layout";
import { isSmall } from "./panel";
import type { Rect } from "./rect";
import { Story } from "./story";

// Cells with detail are copied from a sheet, and names are measured. Neither can be done without a browser.
vi.mock("./pen", () => ({ resize() {}, write() {}, measure: () => ({ lines: [""], size: 8 }) }));

const within = (a: Rect, b: Rect) =>
  a.x >= b.x && a.y >= b.y && a.x + a.w <= b.x + b.w && a.y + a.h <= b.y + b.h;
const overlap = (a: Rect, b: Rect) =>
  a.x < b.x + b.w && b.x < a.x + a.w && a.y < b.y + b.h && b.y < a.y + a.h;

/** A crowd of 100 with garbage waiting. Each frame returns its repaints: what each erased, and then filled. */
function stage(w: number, h: number, main: number | null) {
  const rules = { width: 10, height: 20 };
  const players = Array.from({ length: 100 }, (_, seat) => ({ seat }));
  const boards = players.map(() => ({ ...blankBoard(false), pending: 20 }));
  for (const { cells } of boards) cells.fill(GARBAGE);
  const story = new Story({ rules, players, board: (seat) => boards[seat] });
  const area = { x: 0, y: 0, w, h };
  const layout = arrange({ area, ratio: 1, size: rules, players, main, featured: [], caster: false });
  const panels = layout.panels.filter(isSmall);

  const repaints: { erased: Rect; filled: Rect[] }[] = [];
  const crowd = new Crowd({
    clearRect: (x, y, w, h) => repaints.push({ erased: { x, y, w, h }, filled: [] }),
    fillRect: (x, y, w, h) => repaints.at(-1).filled.push({ x, y, w, h }),
  });
  const reset = () => crowd.reset(panels.length, { width: w, height: h }, 1);
  const frame = () => {
    crowd.paint({ story, ratio: 1, look: DEFAULT_PREFS }, panels);
    return repaints.splice(0);
  };
  reset();
  return { boards, panels, reset, frame };
}

test.each([
  { pieces: 1 },
  { received: 1 },
  { pending: 3 },
  { due: 1 },
  { end: "forfeit" },
  { piece: { kind: 1, rot: 0, x: 3, y: 10 } },
])("only the board that changes is repainted: %o", (change) => {
  const { boards, panels, frame } = stage(1440, 850, null);
  frame();
  Object.assign(boards[42], change);
  expect(frame().map(({ erased }) => within(panels[42].field, erased))).toEqual([true]);
  expect(frame()).toEqual([]);
});

test("a place that passes to another seat is repainted alone, however alike the two boards are", () => {
  const { panels, frame } = stage(1440, 850, null);
  frame();
  panels[42] = { ...panels[42], seat: 7 };
  expect(frame().map(({ erased }) => within(panels[42].field, erased))).toEqual([true]);
});

test("after a reset the whole crowd is painted at once", () => {
  const { reset, frame } = stage(1440, 850, null);
  frame();
  reset();
  expect(frame()).toHaveLength(100);
});

test.each([
  [1440, 850, null],
  [1440, 850, 0],
  [800, 450, 0],
  [390, 790, null],
  [390, 790, 0],
])("at %i by %i around seat %s, a board erases all that it paints, and no other's field", (w, h, main) => {
  const { panels, frame } = stage(w, h, main);
  const repaints = frame();
  expect(repaints).toHaveLength(main === null ? 100 : 99);
  for (const [i, { erased, filled }] of repaints.entries()) {
    expect(filled.filter((rect) => !within(rect, erased))).toEqual([]);
    expect(panels.filter(({ field }) => overlap(field, erased))).toEqual([panels[i]]);
  }
});
