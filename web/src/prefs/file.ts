// The settings file. The browser's storage holds the same text.
import type { Prefs } from "./schema";

export const FORMAT = "rowfall-settings";

/** Rises only when a field changes its meaning. Every earlier version must still open. */
export const VERSION = 1;

export function formatPrefs(prefs: Prefs): string {
  return `${JSON.stringify({ format: FORMAT, version: VERSION, ...prefs }, null, 2)}\n`;
}
