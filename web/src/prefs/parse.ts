// Reads a settings file. Only an import needs this, so it is apart from the writing.
import { FORMAT, VERSION } from "./file";
import { type Prefs, readPrefs } from "./schema";
import { isObject } from "./storage";

/** Reads a settings file's JSON, or throws an Error whose message names the cause. */
export function readFile(values: unknown): Prefs {
  if (!isObject(values) || values.format !== FORMAT) {
    throw new Error("This is not a Rowfall settings file, or one of TETR.IO.");
  }
  const { version } = values;
  if (typeof version !== "number" || !Number.isInteger(version) || version < 1) {
    throw new Error('"version" must be a whole number from 1.');
  }
  if (version > VERSION) {
    throw new Error(`The file is of version ${version}, and this Rowfall opens up to version ${VERSION}.`);
  }
  return readPrefs(values, (fault) => {
    throw fault;
  });
}

export function parseJSON(text: string): unknown {
  if (text.trim() === "") throw new Error("The file is empty.");
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`The file is not JSON: ${(cause as Error).message}`);
  }
}
