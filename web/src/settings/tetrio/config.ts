// A TETR.IO settings file (.ttc). It is JSON with a section for each page of that game's settings.

import { say } from "../../lang/say";
import type { Prefs } from "../../prefs/schema";
import { isObject } from "../../prefs/storage";
import { readControls } from "./controls";
import { readHandling } from "./handling";
import { quote, type Reading } from "./reading";

/** What the other sections hold. */
const sectionNames = () =>
  new Map([
    ["volume", say("files.sound")],
    ["video", say("files.graphics")],
    ["gameoptions", say("files.soloOptions")],
    ["electron", say("files.desktopOptions")],
    ["notifications", say("files.notifications")],
  ]);

export const isConfig = (json: unknown): json is Record<string, unknown> =>
  isObject(json) && !("format" in json) && ("handling" in json || "controls" in json);

/** What the file changes of the present preferences. It throws an Error whose message names a bad value. */
export function readConfig(
  { handling = {}, controls = {}, ...rest }: Record<string, unknown>,
  present: Prefs,
): Reading {
  if (!isObject(handling)) throw new Error(say("files.handlingMustBeObject"));
  if (!isObject(controls)) throw new Error(say("files.controlsMustBeObject"));
  const [tuning, bindings] = [readHandling(handling), readControls(controls, present)];
  const changes = { ...tuning.changes, ...bindings.changes };
  if (Object.keys(changes).length === 0) throw new Error(say("files.fileHasNoHandling"));
  const sections = Object.keys(rest).map((name) => sectionNames().get(name) ?? quote(name));
  return { changes, leftOut: [...tuning.leftOut, ...bindings.leftOut, ...sections] };
}
