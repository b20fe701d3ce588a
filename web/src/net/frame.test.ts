// What the server's encoder writes is checked in test/twin.test.ts. These are the frames that it does not write.
import { expect, test } from "vitest";
import { applyFrame } from "./frame";
import { record } from "./records";

const KEYFRAME = [2, ...record(1, [3]), ...record(16, [10, 0])];
const FIVE_LINES = record(8, [10]);

const decode = (...bytes: number[]) => applyFrame(new Map(), Uint8Array.from(bytes));

test("unknown messages, records and tails of records are skipped", () => {
  expect(decode(9, 255, 255)).toEqual([]);
  expect(decode(...KEYFRAME, ...record(500, Array(300).fill(255)), ...FIVE_LINES)).toMatchObject([
    { lines: 5 },
  ]);
  expect(decode(...KEYFRAME, ...record(8, [10, 255]))).toMatchObject([{ lines: 5 }]);
});

test.for([
  ["a record that is cut short", FIVE_LINES.slice(0, -1)],
  ["a varint that is cut short", record(8, [0x80])],
  ["a varint without end", record(8, Array(12).fill(0x80))],
  ["a shift out of the field", record(3, [39, 0, 2])],
  ["a row above the field", record(4, [40 | 64, 0, 1])],
  ["a cell of no kind", record(4, [64, 0, 9])],
] as const)("%s is an error", ([, bytes]) => {
  expect(() => decode(...KEYFRAME, ...bytes)).toThrow("malformed");
});

test("a diff needs a keyframe before it", () => {
  expect(() => decode(2, ...record(1, [3]), ...FIVE_LINES)).toThrow("keyframe");
});
