import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { formatPrefs } from "./file";
import { parseJSON, readFile } from "./parse";
import { DEFAULT_PREFS } from "./schema";

// Players keep files like this one, so it is never edited. A new version of the format adds a file beside it.
const VERSION_1 = readFileSync(new URL("testdata/version-1.json", import.meta.url), "utf8");

const open = async (text) => readFile(parseJSON(text));
const file = (fields) => JSON.stringify({ format: "rowfall-settings", version: 1, ...fields });

test("a file of version 1 opens with every value that it holds", async () => {
  const { format: _format, version: _version, ...values } = JSON.parse(VERSION_1);
  expect(await open(VERSION_1)).toMatchObject(values);
});

test("a file of version 1 plays as it did, without the options that came later", async () => {
  expect(await open(VERSION_1)).toMatchObject({
    dasCancel: false,
    safeLock: true,
    earlyTurn: "off",
    earlyHold: "off",
    figures: ["pps", "apm", "sent", "time"],
    soloFigure: "none",
    showFigures: true,
    moveVolume: 1,
    clearVolume: 1,
    alertVolume: 1,
    blockSkin: "gloss",
  });
});

test("an exported file opens as it was", async () => {
  const tuned = {
    ...DEFAULT_PREFS,
    das: 116.7,
    safeLock: false,
    earlyTurn: "hold",
    figures: ["vs", "pps"],
  } as const;
  for (const prefs of [DEFAULT_PREFS, await open(VERSION_1), tuned])
    expect(await open(formatPrefs(prefs))).toEqual(prefs);
});

test("CRLF is accepted", async () => {
  expect(await open(VERSION_1.replaceAll("\n", "\r\n"))).toEqual(await open(VERSION_1));
});

test("absent settings take their defaults, and unknown ones are skipped", async () => {
  expect(await open(file({ das: 0, skin: "neon", keys: { zone: ["KeyV"] } }))).toEqual({
    ...DEFAULT_PREFS,
    das: 0,
    showFigures: true,
  });
});

test("a default key gives way to a binding in the file", async () => {
  const { keys } = await open(file({ keys: { left: ["KeyX"] } }));
  expect(keys).toEqual({ ...DEFAULT_PREFS.keys, left: ["KeyX"], cw: ["ArrowUp"] });
});

test.each([
  [" \n", "is empty"],
  [VERSION_1.slice(0, 80), "is not JSON"],
  ["null", "not a Rowfall settings file"],
  ['{"das": 100}', "not a Rowfall settings file"],
  [file({ version: 2 }), "is of version 2"],
  [file({ version: "1" }), '"version" must be a whole number'],
  [file({ das: 334 }), '"das" must be a number from 0 to 333.'],
  [file({ arr: -1 }), '"arr" must be a number from 0 to 83.'],
  [file({ dasCut: "0" }), '"dasCut" must be a number'],
  [file({ volume: null }), '"volume" must be a number from 0 to 1.'],
  [file({ softDrop: 41 }), 'from 5 to 40, or "instant"'],
  [file({ effects: 2 }), '"effects" must be a number from 0 to 1.'],
  [file({ blockSkin: "wood" }), '"blockSkin" must be "gloss" or "flat" or "neon".'],
  [file({ touch: "tilt" }), '"touch" must be "gestures" or "buttons".'],
  [file({ colorBlind: 1 }), '"colorBlind" must be false or true.'],
  [file({ earlyTurn: true }), '"earlyTurn" must be "off" or "tap" or "hold".'],
  [file({ figures: "vs" }), '"figures" must be a list of at most 5'],
  [file({ figures: ["pps", "apm", "app", "vs", "sent", "time"] }), '"figures" must be a list of at most 5'],
  [file({ figures: ["luck"] }), '"figures" must be "pps" or "apm"'],
  [file({ keys: [] }), '"keys" must be an object'],
  [file({ keys: { left: "KeyA" } }), '"keys.left" must be a list'],
  [file({ keys: { left: ["F1", "F2", "F3", "F4", "F6"] } }), "at most 4 keys"],
  [file({ keys: { left: ["Tab"] } }), '"Tab" is not a key that can be bound'],
  [file({ keys: { left: ["KeyA"], hold: ["KeyA"] } }), '"keys.hold": KeyA is already bound to "left"'],
  [file({ pad: { hard: [3] } }), '"pad.hard": 3 is not a gamepad input'],
])("bad file %# is refused with its cause", async (text, cause) => {
  await expect(open(text)).rejects.toThrow(cause);
});
