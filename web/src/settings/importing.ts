// A settings file on its way in, held to what the forms allow.

import { allOf } from "../lang/intl";
import { say } from "../lang/say";
import { COMMANDS, commandName } from "../prefs/bindings";
import { parseJSON, readFile } from "../prefs/parse";
import type { Prefs } from "../prefs/schema";
import { isKeyCode } from "./keycodes";
import { isConfig, readConfig } from "./tetrio/config";
import { softDropAdvice } from "./tetrio/handling";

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

/** The preferences that a file leads to, and what its owner should be told. */
interface Import {
  prefs: Prefs;
  report: string;
}

/** Reads a settings file, ours or TETR.IO's, or rejects with an Error whose message names the cause. */
export async function openPrefs(file: Blob, present: Prefs): Promise<Import> {
  if (file.size > MAX_FILE_KIB * 1024) throw new Error(say("files.fileIsLargerThan", { max: MAX_FILE_KIB }));
  return importText(await textOf(file), present);
}

export function importText(text: string, present: Prefs): Import {
  const json = parseJSON(text);
  const { prefs, report } = isConfig(json) ? fromConfig(json, present) : fromOwnFile(json);
  return { prefs, report: [report, ...losses(present, prefs)].join(" ") };
}

function fromOwnFile(json: unknown): Import {
  const prefs = readFile(json);
  for (const command of COMMANDS) {
    const unknown = prefs.keys[command].find((name) => !isKeyCode(name));
    if (unknown) {
      throw new Error(say("files.keysCommandNoKeyboard", { command, unknown }));
    }
  }
  return { prefs, report: say("files.settingsImported") };
}

function fromConfig(json: Record<string, unknown>, present: Prefs): Import {
  const { changes, leftOut } = readConfig(json, present);
  const { keys, pad, ...handling } = changes;
  const taken = [
    Object.keys(handling).length > 0 && say("files.partHandling"),
    keys && say("files.partKeys"),
    pad && say("files.partButtons"),
  ];
  const list = allOf(taken.filter((part) => typeof part === "string"));
  const omissions = leftOut.length > 0 && say("files.leftOut", { list: leftOut.join("; ") });
  const sentences = [say("files.importedFromTetrIo", { list }), softDropAdvice(changes), omissions];
  return { prefs: { ...present, ...changes }, report: sentences.filter(Boolean).join(" ") };
}

/** Names what could be done before, and has no key or button now. */
function losses(before: Prefs, after: Prefs): string[] {
  return (["keys", "pad"] as const).flatMap((field) =>
    COMMANDS.filter((command) => before[field][command].length > 0 && after[field][command].length === 0).map(
      (command) => say("files.nowHasNone", { action: commandName(command), device: field }),
    ),
  );
}
