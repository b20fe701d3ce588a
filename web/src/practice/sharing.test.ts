import { expect, test } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import { blankBoard, LETTERS } from "../engine/state";
import { fromFumen, toFumen } from "./fumen";
import { formatLink, settingsIn, sketchIn } from "./link";
import { positionOf, spell } from "./position";
import { Sandbox } from "./sandbox";

const { rules, tables } = plainRuleset();
const PRESET = { ...rules, preset: "versus" };

/** Rows are from the top. */
function cellsOf(...rows: string[]) {
  const { cells } = blankBoard(true);
  for (const [y, row] of rows.toReversed().entries())
    cells.set(
      [...row].map((letter) => LETTERS.indexOf(letter)),
      y * 10,
    );
  return cells;
}

const BOARD = { cells: cellsOf("TTT.......", "..........", "G.GGGGGGGG"), next: [1, 2, 3], hold: 6 };

// Links are passed on and kept, so this one must go on opening.
const LINK =
  "preset=versus&board=TTT7-10-G1GGGGGGGG&queue=IJL&hold=T&held=1&garbage=4x3x0-2x9x25&combo=2&back_to_back=5" +
  "&pieces=30&tick=600&rules.hold=false&rules.kicks=srs%2B&rules.lock_delay=60";

test("a link holds a whole position", () => {
  const changes = { kicks: "srs+", lock_delay: 60, hold: false };
  const sketch = {
    ...BOARD,
    ...{
      combo: 2,
      back_to_back: 5,
      pieces: 30,
      tick: 600,
      control: { ...blankBoard(true).control, held: true },
    },
    garbage: [
      { rows: 4, hole: 3, from: 0, ready: 600 },
      { rows: 2, hole: 9, from: 0, ready: 625 },
    ],
  };
  expect(formatLink(positionOf({ ...PRESET, ...changes, goal_lines: 40 }, tables, sketch), PRESET)).toBe(
    LINK,
  );
  expect(settingsIn(new URLSearchParams(LINK))).toEqual({ preset: "versus", ...changes });
  expect(sketchIn(new URLSearchParams(LINK), PRESET)).toMatchObject(sketch);
});

test.each([
  ["board=TTT7-G1GG", /row “G1GG” is not 10 cells/],
  ["board=XXX7", /row “XXX7”/],
  [`board=${"10-".repeat(40)}10`, /41 rows/],
  ["queue=IJX", /queue has “X”/],
  [`queue=${"I".repeat(141)}`, /at most 140/],
  ["hold=TT", /hold has 2 pieces/],
  ["garbage=4x3", /garbage “4x3”/],
  ["garbage=99999x3x0", /more than/],
  ["combo=-1", /combo is not a whole number/],
])("the link %s is refused with its cause", (link, cause) => {
  expect(() => sketchIn(new URLSearchParams(link), PRESET)).toThrow(cause);
});

test("a fumen holds the board, the hold and the queue", () => {
  expect(fromFumen(toFumen(positionOf(PRESET, tables, BOARD)))).toEqual([BOARD]);
  expect(() => toFumen(positionOf({ ...PRESET, width: 4 }, tables))).toThrow(/10 columns/);
});

// The two fumens are examples from the documentation of the library.
const WELL = "v115@9gI8AeI8AeI8AeI8KeAgH";

test.each([
  WELL,
  `  ${WELL}\r\n`,
  "v115@9gI8AeI8Ae?I8Ae\nI8KeAgH",
  `https://fumen.example/?${WELL}`,
  `https://fumen.example/?lang=en&d=${encodeURIComponent(WELL)}&page=1`,
  `https://fumen.example/?m${WELL.slice(1)}#english.js`,
  `<https://fumen.example/?${WELL}>`,
  `100% works: ${WELL}`,
  `Try ${WELL} with an I`,
  `${WELL}\nThanks`,
  "v115@9gI8AeI8AeI8AeI8K eAg H",
  "v115@9gI8 Ae I8AeI8AeI8KeAgH",
])("the fumen in %j opens", (text) => {
  expect(fromFumen(text)).toEqual([{ cells: cellsOf(...Array(4).fill("GGGGGGGGG.")), next: [], hold: 0 }]);
});

test("each page of a fumen is a step, with the pieces that are still to be placed", () => {
  const pages = fromFumen("v115@vhGRQYHAvItJEJmhCAUGJKJJvMJTNJGBJFKYPAUEzP?EJG98AQmqhECDdCA");
  expect(pages.map(({ next }) => spell(next))).toEqual([
    "IZLSOJT",
    "ZLSOJT",
    "LSOJT",
    "SOJT",
    "OJT",
    "JT",
    "T",
  ]);
  expect(pages[1].cells).toEqual(cellsOf("...IIII..."));
});

test.each(["", "hello", "v115@", WELL.slice(0, -6), "v999@abc"])("%j is no fumen", (text) => {
  expect(() => fromFumen(text)).toThrow(/not a whole fumen/);
});

test("a piece that enters only by a clutch does so from its link too", () => {
  const league = { ...PRESET, clutch: true };
  const board = { cells: cellsOf(...Array(21).fill("...GGGG...")), next: [4], last: { cleared: 1 } };
  const link = new URLSearchParams(formatLink(positionOf(league, tables, board), league));
  const sandbox = new Sandbox([positionOf(league, tables, sketchIn(link, league))], {
    gravity: 0,
    rate: 0,
    messy: false,
  });
  expect(sandbox.over.value).toBe(false);
});
