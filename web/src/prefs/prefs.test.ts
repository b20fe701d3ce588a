import { readFileSync } from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { DEFAULT_PREFS } from "./schema";

afterEach(() => vi.unstubAllGlobals());

function storageHolding(text) {
  const values = new Map([["rowfall.prefs", text]]);
  return { getItem: (key) => values.get(key) ?? null, setItem: (key, value) => values.set(key, value) };
}

/** Loads the module as a new page would. */
function loadPage(localStorage) {
  vi.resetModules();
  vi.stubGlobal("localStorage", localStorage);
  return import("./prefs");
}

test("a change lasts to the next page", async () => {
  const storage = storageHolding(null);
  (await loadPage(storage)).setPrefs({ das: 90 });
  expect((await loadPage(storage)).prefs.value).toEqual({ ...DEFAULT_PREFS, das: 90 });
});

test("figures are off for a newcomer, even once something is saved, and on in an earlier release's settings", async () => {
  const storage = storageHolding(null);
  (await loadPage(storage)).setPrefs({ language: "ja" });
  expect((await loadPage(storage)).prefs.value.showFigures).toBe(false);

  const earlier = readFileSync(new URL("testdata/version-1.json", import.meta.url), "utf8");
  expect((await loadPage(storageHolding(earlier))).prefs.value.showFigures).toBe(true);
});

test.each(["", "{", "null", "[1]", "7"])("storage that holds %j gives the defaults", async (text) => {
  expect((await loadPage(storageHolding(text))).prefs.value).toEqual(DEFAULT_PREFS);
});

test("one damaged value does not cost the others", async () => {
  const { prefs } = await loadPage(storageHolding('{"das": 9999, "keys": 3, "arr": 5}'));
  expect(prefs.value).toEqual({ ...DEFAULT_PREFS, arr: 5 });
});

test("with storage that throws, values last as long as the page", async () => {
  const refuse = () => {
    throw new Error("denied");
  };
  const { prefs, setPrefs } = await loadPage({ getItem: refuse, setItem: refuse, removeItem: refuse });
  setPrefs({ arr: 0 });
  expect(prefs.value).toEqual({ ...DEFAULT_PREFS, arr: 0 });

  const { readStored, writeStored } = await import("./storage");
  writeStored("name", "Ada");
  expect([readStored("name"), readStored("name", "session")]).toEqual(["Ada", null]);
  writeStored("name", null);
  expect(readStored("name")).toBeNull();
});

test("reduced motion follows the system until the player chooses", async () => {
  const query = Object.assign(new EventTarget(), { matches: true });
  vi.stubGlobal("matchMedia", () => query);
  const { reducedMotion, setPrefs } = await loadPage(storageHolding(null));
  expect(reducedMotion()).toBe(true);
  query.dispatchEvent(Object.assign(new Event("change"), { matches: false }));
  expect(reducedMotion()).toBe(false);
  setPrefs({ reducedMotion: "on" });
  expect(reducedMotion()).toBe(true);
});
