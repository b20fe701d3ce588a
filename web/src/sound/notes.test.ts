import { expect, test } from "vitest";
import { mightOf } from "../draw/might";
import { notesOf } from "./notes";

const QUAD = { cleared: 0b1111, spin: "none", combo: 0, back_to_back: false, perfect: false, surge: 0 };

function clear({ spike = 4, chain = 0, ...changes }) {
  const lock = { ...QUAD, ...changes };
  const notes = notesOf(
    { type: "lock", seat: 0, lock, chain, fell: 9, rose: 0 },
    mightOf(lock, chain, spike),
  );
  return notes.filter(({ channel }) => channel === "clearVolume");
}

const weightOf = (notes) => notes.reduce((sum, { gain, length }) => sum + gain * length, 0);
const expectRising = (values: number[]) => expect(values).toEqual([...new Set(values)].sort((a, b) => a - b));

test.each([
  ["a spike", [1, 4, 8, 14].map((spike) => ({ spike }))],
  ["a combo", [0, 2, 6].map((combo) => ({ combo }))],
  ["a chain", [0, 1, 5].map((chain) => ({ chain, back_to_back: chain > 0 }))],
  ["an empty board", [{}, { perfect: true }]],
])("a clear hits harder with %s", (_, locks) => {
  expectRising(locks.map((lock) => weightOf(clear(lock))));
});

test("the pitch climbs with a combo and with a chain", () => {
  expectRising([0, 1, 5, 10].map((combo) => clear({ combo })[0].hz));
  expectRising([0, 1, 5].map((chain) => clear({ chain, back_to_back: chain > 0 })[0].hz));
});

test.each(["attack", "incoming"])("an %s sounds bigger with its rows", (type) => {
  expectRising([1, 4, 12].map((rows) => weightOf(notesOf({ type, rows }))));
});
