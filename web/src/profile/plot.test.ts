import { expect, test } from "vitest";
import { dayOf, describe, pathOf, spotsOf } from "./plot";

const DAYS = ["2026-03-01T12:00:00Z", "2026-03-02T12:00:00Z", "2026-03-05T12:00:00Z"];
const series = (board, ...values) => ({
  board,
  steps: values.map((value, i) => ({ value, played_at: DAYS[i] })),
});

test("steps lie by their time, and the better is higher", () => {
  expect(pathOf(spotsOf(series("rating", 1500, 1700, 1600)), false)).toBe("M0 100L25 0L100 50");
  expect(pathOf(spotsOf(series("dig18", 900, 600, 500)), true)).toBe("M0 100H25V25H100V0");
});

test("a lone step is in the middle", () => {
  expect(spotsOf(series("ultra", 5))).toEqual([{ x: 50, y: 50 }]);
});

test("the words give the ends, and a rating's range", () => {
  const [first, , last] = DAYS.map(dayOf);
  expect(describe(series("ultra", 12000))).toBe(`12,000 on ${first}.`);
  expect(describe(series("sprint", 900, 700, 600))).toBe(
    `From 0:15.00 on ${first} to 0:10.00 on ${last}, in 2 steps.`,
  );
  expect(describe(series("rating", 1500, 1700, 1600))).toBe(
    `From 1500 on ${first} to 1600 on ${last}, over 3 matches. Lowest 1500, highest 1700.`,
  );
});
