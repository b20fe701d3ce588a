import { expect, test } from "vitest";
import { inUnit, longest, parseDecimal, timeFrom } from "./times";

test.each([
  ["7", "frames", 116.7],
  [" 6,5 ", "frames", 108.3],
  [".1", "frames", 1.7],
  ["6.04", "frames", 100],
  ["20", "frames", 333],
  ["0", "frames", 0],
  ["83.34", "ms", 83.3],
  ["20.1", "frames", undefined],
  ["334", "ms", undefined],
  ["-1", "ms", undefined],
  ["", "ms", undefined],
  ["1e2", "ms", undefined],
  ["fast", "frames", undefined],
] as const)("a DAS of %j %s is %s ms", (text, unit, ms) => {
  expect(timeFrom("das", parseDecimal(text), unit)).toBe(ms);
});

test.each(["das", "arr", "dasCut"] as const)(
  "each tenth of a frame of %s is shown as it was typed",
  (name) => {
    const typed = Array.from({ length: longest(name, "frames") * 10 + 1 }, (_, tenths) => tenths / 10);
    expect(typed.at(-1)).toBe(name === "arr" ? 5 : 20);
    expect(typed.map((frames) => inUnit(timeFrom(name, frames, "frames"), "frames"))).toEqual(typed);
  },
);
