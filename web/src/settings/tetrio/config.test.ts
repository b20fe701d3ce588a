import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { DEFAULT_KEYS, DEFAULT_PAD } from "../../prefs/bindings";
import { formatPrefs } from "../../prefs/file";
import { DEFAULT_PREFS } from "../../prefs/schema";
import { importText } from "../importing";

const CUSTOM = readFileSync(new URL("testdata/custom.ttc", import.meta.url), "utf8");
const PRESENT = { ...DEFAULT_PREFS, volume: 0.1, earlyTurn: "tap", figures: ["vs"] } as const;

const open = (config: object) => importText(JSON.stringify(config), PRESENT);
const withKeys = (custom: object) => ({ controls: { style: "custom", custom } });

test("a file gives its handling and keys, changes nothing else, and says what it left out", () => {
  const { prefs, report } = importText(CUSTOM, PRESENT);
  expect(prefs).toEqual({
    ...PRESENT,
    ...{ das: 116.7, arr: 8.3, dasCut: 20, softDrop: "instant", safeLock: false, dasCancel: true },
    ...{ earlyTurn: "hold", earlyHold: "tap" },
    keys: {
      ...DEFAULT_KEYS,
      ...{ left: ["KeyJ"], right: ["KeyL"], soft: ["KeyK"], hard: ["Space"], hold: ["ShiftLeft"] },
      ...{
        cw: ["KeyF", "NumpadEnter"],
        ccw: ["KeyS"],
        flip: ["KeyD"],
        pause: ["Backspace"],
        restart: ["F4"],
      },
    },
  });
  expect(report).toBe(
    "Imported from TETR.IO: handling and keys. Left out: preferring soft drop over movement; " +
      "the keys for menus and targeting; gamepad sensitivity and vibration; sound; graphics.",
  );
});

test("what it gives can be exported, and opened again", () => {
  const { prefs } = importText(CUSTOM, PRESENT);
  expect(importText(formatPrefs(prefs), DEFAULT_PREFS).prefs).toEqual(prefs);
});

test("an editor's indentation and line ends change nothing", () => {
  const edited = `${JSON.stringify(JSON.parse(CUSTOM), null, "\t")}\n\n`.replaceAll("\n", "\r\n");
  expect(importText(edited, PRESENT)).toEqual(importText(CUSTOM, PRESENT));
});

test("an older file keeps the options that it lacks, and its numbers may be text", () => {
  expect(open({ handling: { das: "20", arr: 5, sdf: "6", may20g: false } })).toEqual({
    prefs: { ...PRESENT, das: 333, arr: 83, softDrop: 6 },
    report: "Imported from TETR.IO: handling.",
  });
});

test.each([
  [14, "A soft drop of 14× is slower here: 35× matches it."],
  [30, "A soft drop of 30× is slower here: try 40× or instant."],
])("a soft drop of %i is taken with advice", (sdf, advice) => {
  const { prefs, report } = open({ handling: { sdf } });
  expect(prefs.softDrop).toBe(sdf);
  expect(report).toContain(advice);
});

test("a named layout counts, and not the custom keys that the file still holds", () => {
  const custom = { hardDrop: ["KEYQ"] };
  const guideline = open({ controls: { style: "guideline", custom } });
  expect(guideline.prefs.keys).toMatchObject({ hard: ["Space", "Numpad8"], pause: DEFAULT_KEYS.pause });
  expect(guideline.report).toContain('"NUMPAD9" for Turn right (an action takes 4)');
  const { keys } = open({ controls: { style: "wasd", custom } }).prefs;
  expect(keys).toMatchObject({
    left: ["KeyA", "Numpad4"],
    hard: ["KeyS", "Numpad5"],
    ccw: ["ArrowLeft", "Numpad7"],
  });
});

test.each([
  ["ARROWLEFT", "ArrowLeft"],
  ["BRACKETRIGHT", "BracketRight"],
  ["INTLBACKSLASH", "IntlBackslash"],
  ["NUMPADSUBTRACT", "NumpadSubtract"],
  ["CAPSLOCK", "CapsLock"],
  ["PAGEDOWN", "PageDown"],
  ["DIGIT0", "Digit0"],
  ["F11", "F11"],
  ["KeyQ", "KeyQ"],
  ["Z", "KeyZ"],
  ["UP", "ArrowUp"],
  ["SHIFT", "ShiftLeft"],
])("the key %s is %s", (theirs, ours) => {
  expect(open(withKeys({ hold: [theirs] })).prefs.keys.hold).toEqual([ours]);
});

test("a file that steers by gamepad alone leaves the keyboard's steering", () => {
  const { prefs, report } = open(
    withKeys({ moveLeft: ["AXIS_2_NEG"], hardDrop: ["BUTTON_0"], retry: ["F2"] }),
  );
  expect(prefs.keys).toEqual({ ...DEFAULT_KEYS, restart: ["F2"] });
  expect(prefs.pad).toMatchObject({ left: ["Axis2-"], hard: ["Button0"], ccw: [], ready: DEFAULT_PAD.ready });
  expect(report).toContain("keys and gamepad buttons");
  expect(report).toContain("Turn left now has no button.");
});

test("each key that is skipped or taken away is named", () => {
  const { prefs, report } = open(
    withKeys({ hardDrop: ["ENTER", "ENTER"], hold: ["TAB", "ENTER", "Ü", "KEYC"] }),
  );
  expect(prefs.keys).toMatchObject({ hard: ["Enter"], hold: ["KeyC"], ready: [] });
  expect(report).toContain(
    'Left out: "TAB" for Hold (it cannot be bound); "ENTER" for Hold (it is Hard drop); "Ü" for Hold (it cannot be bound).',
  );
  expect(report).toContain("Ready, rematch now has no key.");
});

test("what a later version of the game may add is named", () => {
  expect(open({ handling: { das: 6, warp: 2 }, skins: {} }).report).toContain(
    'Left out: "handling.warp"; "skins".',
  );
});

test.each([
  [{ handling: { das: 117 } }, '"handling.das" must be from 0 to 20 frames, not 117.'],
  [{ handling: { arr: null } }, '"handling.arr" must be from 0 to 5 frames, not null.'],
  [{ handling: { dcd: "" } }, '"handling.dcd" must be from 0 to 20 frames, not "".'],
  [{ handling: { sdf: 2 } }, '"handling.sdf" must be from 5 to 40, or 41 for instant, not 2.'],
  [{ handling: { cancel: "yes" } }, '"handling.cancel" must be false or true.'],
  [{ handling: { irs: "always" } }, '"handling.irs" must be "off" or "tap" or "hold".'],
  [{ handling: [] }, '"handling" must be an object.'],
  [{ controls: null }, '"controls" must be an object.'],
  [{ controls: { style: "constructor" } }, '"controls.style" must be "guideline", "wasd" or "custom"'],
  [{ controls: { custom: 3 } }, '"controls.custom" must be an object.'],
  [withKeys({ hold: "KEYC" }), '"controls.custom.hold" must be a list of keys, not "KEYC".'],
  [withKeys({ hold: [67] }), '"controls.custom.hold" must be a list of keys, not [67].'],
  [{ handling: {}, controls: {} }, "The file has no handling and no keys."],
  [{ replay: {}, users: [] }, "This is not a Rowfall settings file, or one of TETR.IO."],
])("bad file %# is refused with its cause", (config, cause) => {
  expect(() => open(config)).toThrow(cause);
});
