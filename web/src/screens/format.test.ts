import { expect, test } from "vitest";
import { duration, perMinute, perSecond } from "./format";

test.each([
  [0, "0:00.00"],
  [3599, "0:59.98"],
  [3600, "1:00.00"],
  [4035, "1:07.25"],
])("%i ticks last %s", (ticks, text) => {
  expect(duration(ticks)).toBe(text);
});

test("rates are by the game's time, and 0 for a game that never ran", () => {
  expect(perSecond(45, 1800)).toBe("1.50");
  expect(perMinute(45, 1800)).toBe("90.0");
  expect(perSecond(1, 0)).toBe("0.00");
});
