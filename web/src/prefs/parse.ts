// Reads a settings file. Only an import needs this, so it is apart from the writing.

import { say } from "../lang/say";
import { FORMAT, VERSION } from "./file";
import { type Prefs, readPrefs } from "./schema";
import { isObject } from "./storage";

/** Reads a settings file's JSON, or throws an Error whose message names the cause. */
export function readFile(values: unknown): Prefs {
  if (!isObject(values) || values.format !== FORMAT) {
    throw new Error(say("files.thisIsNotRowfall"));
  }
  const { version } = values;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new Error(say("files.versionMustBeWhole"));
  }
  if (version > VERSION) {
    throw new Error(say("files.fileIsOfVersion", { version, max: VERSION }));
  }
  return readPrefs(values, (fault) => {
    throw fault;
  });
}

export function parseJSON(text: string): unknown {
  if (text.trim() === "") throw new Error(say("files.fileIsEmpty"));
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(say("files.fileIsNotJson", { message: (cause as Error).message }));
  }
}
