// A settings file on its way in, held to what the forms allow.
import { COMMAND_NAMES, COMMANDS } from "../prefs/bindings";
import { parsePrefs } from "../prefs/file";
import type { Prefs } from "../prefs/schema";
import { isKeyCode } from "./keycodes";

const MAX_FILE_KIB = 64;

/** Unlike `Blob.text`, a FileReader goes by the byte order mark, and so reads UTF-16 too. */
function textOf(file: Blob): Promise<string> {
  return new Promise((resolve, reject) => {
    const reader = new FileReader();
    reader.onload = () => resolve(reader.result as string);
    reader.onerror = () => reject(reader.error);
    reader.readAsText(file);
  });
}

/** Reads a settings file, or rejects with an Error whose message names the cause. */
export async function openPrefs(file: Blob): Promise<Prefs> {
  if (file.size > MAX_FILE_KIB * 1024) throw new Error(`The file is larger than ${MAX_FILE_KIB} KiB.`);
  const prefs = parsePrefs(await textOf(file));
  for (const command of COMMANDS) {
    const unknown = prefs.keys[command].find((name) => !isKeyCode(name));
    if (unknown) {
      throw new Error(
        `"keys.${command}": no keyboard sends "${unknown}". Keys have names like "KeyA" or "Space".`,
      );
    }
  }
  return prefs;
}

/** Names what could be done before, and has no key or button now. */
export function losses(before: Prefs, after: Prefs): string[] {
  return (["keys", "pad"] as const).flatMap((field) =>
    COMMANDS.filter((command) => before[field][command].length > 0 && after[field][command].length === 0).map(
      (command) => `${COMMAND_NAMES[command]} now has no ${field === "keys" ? "key" : "button"}.`,
    ),
  );
}
