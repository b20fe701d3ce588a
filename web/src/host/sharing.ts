// Settings that travel in a link to the home page, as JSON in its fragment.

import { say } from "../lang/say";
import type { Settings } from "../net/wire";
import { isObject } from "../prefs/storage";
import { toast } from "../ui/Toasts";

const PREFIX = "#settings=";
const MAX_LENGTH = 4096;

export const settingsLink = (root: string, settings: Partial<Settings>) =>
  `${root}/${PREFIX}${encodeURIComponent(JSON.stringify(settings))}`;

/** Reads a link's settings, or gives null if they are damaged. Their names and values are the server's to check. */
export function readSettings(fragment: string): Partial<Settings> | null {
  try {
    const settings: unknown = JSON.parse(decodeURIComponent(fragment.slice(PREFIX.length, MAX_LENGTH)));
    return isObject(settings) && Object.values(settings).every((value) => typeof value !== "object")
      ? settings
      : null;
  } catch {
    return null;
  }
}

/** The settings that came with this page's link, if any. */
export function sharedSettings(): Partial<Settings> | null {
  if (!location.hash.startsWith(PREFIX)) return null;
  const settings = readSettings(location.hash);
  if (!settings) toast(say("host.settingsInThisLink"), "error");
  return settings;
}
