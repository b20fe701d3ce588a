import { beforeEach, expect, test } from "vitest";
import { writeStored } from "../../prefs/storage";
import { deleteSet, readSets, saveSet } from "./sets";

const KEY = "rowfall.sets.v1";
const set = (name, seats = 2) => ({ name, settings: { seats } });

beforeEach(() => writeStored(KEY, null));

test("a set replaces the one of its name, and can be deleted", () => {
  for (const saved of [set("a"), set("__proto__"), set("a", 4)]) saveSet(saved);
  expect(readSets()).toEqual([set("a", 4), set("__proto__")]);
  deleteSet("a");
  expect(readSets()).toEqual([set("__proto__")]);
});

test("a set needs a name and room, unless it replaces one", () => {
  expect(saveSet(set(""))).toMatch(/name/);
  for (let i = 0; i < 30; i++) expect(saveSet(set(`set ${i}`))).toBeUndefined();
  expect(saveSet(set("one more"))).toMatch(/at most 30/);
  expect(saveSet(set("set 0", 9))).toBeUndefined();
  expect(readSets()).toHaveLength(30);
});

test("damage costs only the sets that it touches", () => {
  writeStored(
    KEY,
    JSON.stringify({ sets: [null, { name: 3, settings: {} }, { name: "bare" }, set("good")] }),
  );
  expect(readSets()).toEqual([set("good")]);
  writeStored(KEY, '{"sets":');
  expect(readSets()).toEqual([]);
});
