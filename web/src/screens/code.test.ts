import { expect, test } from "vitest";
import { parseCode } from "./code";

test.each([
  [" k7m-2qx ", "K7M2QX"],
  ["oil 234", "011234"],
  ["https://example.org/r/blocks/r/K7M2QX?from=chat#host=abc", "K7M2QX"],
  ["Come and play at http://192.168.1.4:8080/r/k7m2qx tonight", "K7M2QX"],
  ["K7M2Q", null],
  ["K7M2QXX", null],
  ["K7M2QU", null],
  ["https://example.org/w/K7M2QX", null],
])("%j reads as %j", (text, code) => {
  expect(parseCode(text)).toBe(code);
});
