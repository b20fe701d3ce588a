// The "controls" section of a TETR.IO settings file.

import { say } from "../../lang/say";
import { bind, CONTROLS, type Command, commandName, MAX_INPUTS_PER_COMMAND } from "../../prefs/bindings";
import type { Prefs } from "../../prefs/schema";
import { isObject } from "../../prefs/storage";
import { inputOf } from "./inputs";
import { quote, type Reading } from "./reading";

/** Where two actions share an input, the earlier one here gets it. */
const ACTIONS: Record<string, Command> = {
  moveLeft: "left",
  moveRight: "right",
  softDrop: "soft",
  hardDrop: "hard",
  rotateCW: "cw",
  rotateCCW: "ccw",
  rotate180: "flip",
  hold: "hold",
  exit: "pause",
  retry: "restart",
  chat: "chat",
};

/** A file only names these layouts, and its "custom" keys are then not in use. */
const LAYOUTS: Record<string, Record<string, string[]>> = {
  guideline: {
    moveLeft: ["ARROWLEFT", "NUMPAD4"],
    moveRight: ["ARROWRIGHT", "NUMPAD6"],
    softDrop: ["ARROWDOWN", "NUMPAD2"],
    hardDrop: ["SPACE", "NUMPAD8"],
    rotateCW: ["ARROWUP", "KEYX", "NUMPAD1", "NUMPAD5", "NUMPAD9"],
    rotateCCW: ["KEYZ", "CONTROLLEFT", "NUMPAD3", "NUMPAD7"],
    rotate180: ["KEYA"],
    hold: ["KEYC", "SHIFTLEFT", "NUMPAD0"],
    retry: ["KEYR"],
  },
  wasd: {
    moveLeft: ["KEYA", "NUMPAD4"],
    moveRight: ["KEYD", "NUMPAD6"],
    softDrop: ["KEYW", "NUMPAD8"],
    hardDrop: ["KEYS", "NUMPAD5"],
    rotateCW: ["ARROWRIGHT", "NUMPAD9"],
    rotateCCW: ["ARROWLEFT", "NUMPAD7"],
    rotate180: ["ARROWUP", "NUMPAD2"],
    hold: ["SHIFTLEFT", "NUMPADENTER"],
    retry: ["KEYR"],
  },
};

function layoutOf({ style = "custom", custom = {} }: Record<string, unknown>): Record<string, unknown> {
  const layout = style === "custom" ? custom : Object.entries(LAYOUTS).find(([name]) => name === style)?.[1];
  if (layout === undefined) {
    throw new Error(say("files.controlsStyleMustBeGuideline", { value: quote(style) }));
  }
  if (!isObject(layout)) throw new Error(say("files.controlsCustomMustBeObject"));
  return layout;
}

/** The game leaves "" or null in a slot that was emptied. */
function namesIn(layout: Record<string, unknown>, action: string): string[] {
  const slots = layout[action] ?? [];
  if (!Array.isArray(slots) || slots.some((slot) => slot !== null && typeof slot !== "string")) {
    throw new Error(say("files.controlsCustomActionMust", { action, value: quote(slots) }));
  }
  return slots.filter(Boolean);
}

/** The inputs that can be bound, with their commands. It notes the others. */
function usableInputs(layout: Record<string, unknown>, leftOut: string[]) {
  const usable: { device: "keys" | "pad"; input: string; command: Command }[] = [];
  for (const [action, command] of Object.entries(ACTIONS)) {
    for (const name of namesIn(layout, action)) {
      const skip = (why: string) =>
        leftOut.push(say("files.skippedInput", { input: quote(name), action: commandName(command), why }));
      const found = inputOf(name);
      const owner = usable.find(({ input }) => input === found?.input)?.command;
      const fellows = usable.filter((other) => other.command === command && other.device === found?.device);
      if (owner === command) continue;
      if (!found) skip(say("files.itCannotBeBound"));
      else if (owner) skip(say("files.itIsAction", { action: commandName(owner) }));
      else if (fellows.length === MAX_INPUTS_PER_COMMAND)
        skip(say("files.actionTakesMax", { max: MAX_INPUTS_PER_COMMAND }));
      else usable.push({ ...found, command });
    }
  }
  return usable;
}

export function readControls(section: Record<string, unknown>, present: Prefs): Reading {
  const reading: Reading = { changes: {}, leftOut: [] };
  const layout = layoutOf(section);
  const usable = usableInputs(layout, reading.leftOut);
  for (const device of ["keys", "pad"] as const) {
    const own = usable.filter((found) => found.device === device);
    if (own.length === 0) continue;
    // A device that the file does not steer with keeps its steering, and a shortcut that it lacks keeps its inputs.
    const named = own.map(({ command }) => command);
    const steers = CONTROLS.some((control) => named.includes(control));
    const emptied = Object.fromEntries(
      [...named, ...(steers ? CONTROLS : [])].map((command) => [command, []]),
    );
    const bindings = own.reduce((all, { command, input }) => bind(all, command, input), {
      ...present[device],
      ...emptied,
    });
    Object.assign(reading.changes, { [device]: bindings });
  }

  const hasOthers = Object.entries(layout).some(
    ([action, slots]) => !(action in ACTIONS) && Array.isArray(slots) && slots.some(Boolean),
  );
  if (hasOthers) reading.leftOut.push(say("files.keysForMenusAndTargeting"));
  if ("sensitivity" in section || "vibration" in section)
    reading.leftOut.push(say("files.gamepadSensitivityAndVibration"));
  return reading;
}
