import { expect, test } from "vitest";
import { parseAmount, scaleOf } from "./scale";
import { inWords } from "./wording";

const seats = { name: "seats", min: 2, max: 100 };
const delay = { name: "lock_delay", unit: "ticks", min: 0, max: 120 };
const gravity = { name: "gravity_rate", unit: "millionths of a row a tick", min: 1000, max: 20_000_000 };

test("values are put in people's units", () => {
  expect(inWords(delay, 30)).toBe("500 ms");
  expect([1000, 20_000, 33_334].map((rate) => inWords(gravity, rate))).toEqual([
    "0.06 rows/s",
    "1.2 rows/s",
    "2 rows/s",
  ]);
  expect([1, 3].map((n) => inWords({ name: "first_to", unit: "wins" }, n))).toEqual(["1 win", "3 wins"]);
  expect(inWords(seats, 1)).toBe("1");
});

test("a choice that has no words of its own is shown by its name", () => {
  expect(inWords({ name: "kicks" }, "srs+")).toBe("SRS+, with 180");
  expect(inWords({ name: "kicks" }, "arcade")).toBe("Arcade");
});

test("typing what is shown changes nothing", () => {
  const everyDelay = Array.from({ length: 121 }, (_, ticks) => [delay, ticks]);
  for (const [setting, value] of [
    ...everyDelay,
    ...[1000, 20_000, 33_334, 20_000_000].map((n) => [gravity, n]),
  ]) {
    expect(parseAmount(setting, String(scaleOf(setting).show(value)))).toEqual({ value });
  }
});

test("a decimal comma is read", () => {
  expect(parseAmount(gravity, " 1,2 ")).toEqual({ value: 20_000 });
});

test.each(["", " ", "two", "2.5", "1", "101", "Infinity"])("%j is no number of seats", (text) => {
  expect(parseAmount(seats, text)).toEqual({ problem: "Enter a whole number from 2 to 100." });
});

test("a range is told in the units that are shown", () => {
  expect(parseAmount(delay, "5000")).toEqual({ problem: "Enter a number from 0 to 2000 ms." });
});
