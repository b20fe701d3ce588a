// Named sets of settings, kept in the browser. Each holds every value, so a preset that changes does not change it.

import { say } from "../../lang/say";
import type { Settings } from "../../net/wire";
import { isObject, readStoredObject, writeStored } from "../../prefs/storage";

/** A later format takes a new key, and leaves this one for a tab or a server that is still old. */
const KEY = "rowfall.sets.v1";
const MAX_SETS = 30;
export const MAX_NAME_LENGTH = 40;

export interface SavedSet {
  name: string;
  settings: Settings;
}

/** The saved sets, newest first. Damaged ones are left out; the values of the rest are the server's to check. */
export function readSets(): SavedSet[] {
  const { sets } = readStoredObject(KEY);
  return Array.isArray(sets)
    ? sets.filter((set) => isObject(set) && typeof set.name === "string" && isObject(set.settings))
    : [];
}

const others = (name: string) => readSets().filter((set) => set.name !== name);
const write = (sets: SavedSet[]) => writeStored(KEY, JSON.stringify({ sets }));

/** Saves a set in place of any of the same name, or returns why it cannot. */
export function saveSet(set: SavedSet): string | undefined {
  const kept = others(set.name);
  if (!set.name) return say("rules.giveSetName");
  if (kept.length >= MAX_SETS) return say("rules.thisBrowserKeepsAtMost", { max: MAX_SETS });
  write([set, ...kept]);
}

export const deleteSet = (name: string) => write(others(name));
