// The settings file. The browser's storage holds the same text.
import { type Prefs, readPrefs } from "./schema";
import { isObject } from "./storage";

const FORMAT = "rowfall-settings";

/** Rises only when a field changes its meaning. Every earlier version must still open. */
const VERSION = 1;

export function formatPrefs(prefs: Prefs): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...prefs }, null, 2)}\n`;
}

/** Reads a settings file's text, or throws an Error whose message names the cause. */
export function parsePrefs(text: string): Prefs {
  const values = parseJSON(text);
  if (!isObject(values) || values.format !== FORMAT) throw new Error("This is not a Rowfall settings file.");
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

function parseJSON(text: string): unknown {
  if (text.trim() === "") throw new Error("The file is empty.");
  try {
    return JSON.parse(text);
  } catch (cause) {
    throw new Error(`The file is not JSON: ${(cause as Error).message}`);
  }
}
