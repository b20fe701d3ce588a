import { describe, expect, test } from "vitest";
import { blankBoard } from "../engine/state";
import { DEFAULT_PREFS } from "../prefs/schema";
import { calloutsOf } from "./callouts";
import { figuresOf } from "./figures";
import { clip, fit } from "./fit";

const SEASONED = { ...DEFAULT_PREFS, showFigures: true };

test.each([
  [{ cleared: 0b1 }, []],
  [{ cleared: 0b101, combo: 3 }, ["DOUBLE", "3 COMBO"]],
  [{ cleared: 0b1111, back_to_back: true, perfect: true }, ["QUAD", "B2B ×2", "PERFECT CLEAR"]],
  [{ cleared: 0b10, spin: "mini" }, ["MINI T-SPIN", "SINGLE"]],
  [{ cleared: 0, spin: "full" }, ["T-SPIN"]],
  [{ cleared: 0b11, spin: "mini", piece: { kind: 5 } }, ["MINI S-SPIN", "DOUBLE"]],
  [{ cleared: 0b1, surge: 7 }, ["SURGE +7"]],
])("the lock %j is called %j", (lock, words) => {
  const plain = { piece: { kind: 6 }, surge: 0, spin: "none", back_to_back: false, perfect: false, combo: 0 };
  expect(calloutsOf({ ...plain, ...lock }, 2, true).map(({ text }) => text)).toEqual(words);
});

test.each([
  ["a match", {}, false, "PPS 1.50, APM 20.0, SENT 12, TIME 1:30"],
  ["a sprint", { goal_lines: 40 }, true, "LINES LEFT 15, TIME 1:30.00, PPS 1.50"],
  ["a dig", { goal_garbage: 18 }, true, "ROWS LEFT 11, TIME 1:30.00, PPS 1.50"],
  ["an ultra", { goal_seconds: 120 }, true, "TIME LEFT 0:30.0, SCORE 12,345, LINES 25, PPS 1.50"],
  ["a marathon", { gravity: "levels" }, true, "SCORE 12,345, LEVEL 3, LINES 25, TIME 1:30"],
])("the figures of %s suit its goal, and stop with the game", (_, rules, solo, expected) => {
  const board = { ...blankBoard(true), pieces: 135, attack: 30, sent: 12, lines: 25, score: 12345 };
  board.garbage_cleared = 7;
  const read = (shown, tick) =>
    figuresOf(shown, { rules, tick } as never, solo, SEASONED)
      .map((figure) => figure.join(" "))
      .join(", ");
  expect(read(board, 5400)).toBe(expected);
  expect(read({ ...board, end: "top_out", tick: 5400 }, 9000)).toBe(expected);
});

test("a live rate changes twice a second, and is exact once the game is over", () => {
  const board = { ...blankBoard(true), attack: 10 };
  const apm = (shown, tick) =>
    figuresOf(shown, { rules: {}, tick } as never, false, { ...SEASONED, figures: ["apm"] })[0][1];
  const second = Array.from({ length: 60 }, (_, i) => apm(board, 585 + i));
  expect([...new Set(second)]).toEqual(["60.0", "57.1"]);
  expect(apm({ ...board, end: "top_out", tick: 610 }, 900)).toBe("59.0");
});

describe("the figures that a player chose", () => {
  const board = { ...blankBoard(true), pieces: 135, attack: 30, garbage_cleared: 15, largest_spike: 9 };
  const round = { rules: { goal_lines: 40 }, tick: 5400 } as never;
  const read = (solo, chosen, finesse?) =>
    figuresOf(board, round, solo, { ...SEASONED, ...chosen }, finesse)
      .map((figure) => figure.join(" "))
      .join(", ");

  test("stand in their order", () => {
    const figures = ["vs", "finesse", "app", "spike"];
    expect(read(false, { figures }, { clean: 199, judged: 200 })).toBe(
      "VS 50.0, FINESSE 99%, APP 0.22, SPIKE 9",
    );
  });

  test("have no finesse for another's board, and none yet before a piece is judged", () => {
    expect(read(false, { figures: ["finesse", "vs"] })).toBe("VS 50.0");
    expect(read(false, { figures: ["finesse"] }, { clean: 0, judged: 0 })).toBe("FINESSE -");
  });

  test("give way to plain words until they are asked for", () => {
    expect(read(false, { showFigures: false })).toBe("SENT 0, TIME 1:30");
    expect(read(true, { showFigures: false, soloFigure: "app" })).toBe("LINES LEFT 40, TIME 1:30.00");
  });

  test("join a solo game's own, unless it has them", () => {
    expect(read(true, { soloFigure: "app" })).toBe("LINES LEFT 40, TIME 1:30.00, APP 0.22, PPS 1.50");
    expect(read(true, { soloFigure: "time" })).toBe("LINES LEFT 40, TIME 1:30.00, PPS 1.50");
  });
});

test.each([
  ["Ada", 3, "Ada"],
  ["Ada Lovelace", 5, "Ada…"],
  ["ab👩‍👩‍👧cd", 9, "ab…"],
  ["Zoe\u0308y!", 4, "Zo…"],
  ["Ada", 0, ""],
  ["Citadel 12", 7, "Cita…12"],
  ["Alexander\u00a0(2)", 8, "Alex…(2)"],
])("%s cut to %i is %s", (name, max, expected) => {
  expect(clip(name, max, (text) => text.length)).toBe(expected);
});

test("a newcomer's call-outs have no jargon", () => {
  const lock = { piece: { kind: 6 }, cleared: 0b11, spin: "mini", back_to_back: true, perfect: false };
  expect(calloutsOf(lock as never, 2, false).map(({ text }) => text)).toEqual([
    "SPIN",
    "DOUBLE",
    "STREAK ×2",
  ]);
});

test.each([
  ["Ada", 0, 10, ["Ada"]],
  ["Ada Byron", 0, 6, ["Ada Byron"]],
  ["Clever Capybara", 22, 7, ["Clever", "Capybara"]],
  ["すばしっこいカピバラさん", 22, 10, ["すばしっこい", "カピバラさん"]],
  ["W".repeat(24), 22, 5, ["W".repeat(12), "W".repeat(12)]],
  ["Clever Capybara", 0, 5, ["Clever Capy…"]],
])("%s, with a depth of %i, fits at size %i as %j", (text, depth, size, lines) => {
  const space = { width: 60, depth, size: 10, least: 5 };
  const { cut = false, ...shown } = fit(text, space, (size) => (part) => part.length * size);
  expect(shown).toEqual({ size, lines });
  expect(cut).toBe(lines.join().includes("…"));
});

test("one line that is far too wide is measured at two sizes, and not at each between", () => {
  const tried = [];
  const widthAt = (size) => {
    tried.push(size);
    return (part) => part.length * size;
  };
  expect(fit("Quad", { width: 120, depth: 0, size: 80, least: 1 }, widthAt).size).toBe(30);
  expect(tried).toEqual([80, 30]);
});
