import type { Prefs } from "../../prefs/schema";

/** What a file, or a section of it, comes to. */
export interface Reading {
  changes: Partial<Prefs>;
  /** What it held that has no place here, in a few words each. */
  leftOut: string[];
}

/** A name or a value from the file, cut short enough for a message. */
export const quote = (value: unknown) => JSON.stringify(value).slice(0, 32);
