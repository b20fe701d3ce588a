// Makes the files that browsers fetch: for each language, the first load's words, and all the others.
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { keysIn, unfilledIn } from "./keys.mjs";

/** What a language calls itself, which the picker needs of all of them. */
const OWN_NAME = "common.ownLanguage";

function keysOf(paths, english) {
  const sources = paths.map((path) => [path, readFileSync(path, "utf8")]);
  const faults = sources.flatMap(([path, text]) =>
    [...unfilledIn(text, english)].map((f) => `${path}: ${f}`),
  );
  if (faults.length > 0) throw new Error(`Placeholders are left open:\n${faults.join("\n")}`);
  return new Set(sources.flatMap(([, text]) => keysIn(text, english)));
}

/** Takes the paths of the source files in the first load, and of all. It throws if a key is in none. */
export function packWords(catalogue, firstPaths, allPaths) {
  const english = catalogue.get("en");
  const [early, used] = [keysOf(firstPaths, english), keysOf(allPaths, english)];
  const unused = [...english.keys()].filter((key) => !used.has(key) && key !== OWN_NAME);
  if (unused.length > 0) throw new Error(`No code uses these keys:\n${unused.join("\n")}`);

  const keys = [...english.keys()].filter((key) => used.has(key));
  const packs = { first: keys.filter((key) => early.has(key)), later: keys.filter((key) => !early.has(key)) };
  // From 1, so that a key is never false.
  const numbers = new Map([...packs.first, ...packs.later].map((key, i) => [key, i + 1]));
  const contents = [...catalogue].flatMap(([tag, messages]) =>
    Object.entries(packs).map(([pack, own]) => [
      `words-${tag}-${pack}`,
      JSON.stringify({ from: numbers.get(own[0]), messages: own.map((key) => messages.get(key).compiled) }),
    ]),
  );
  const hash = createHash("sha256").update(contents.join()).digest("hex").slice(0, 8);
  return {
    numbers,
    hash,
    files: contents.map(([name, text]) => ({ name: `${name}-${hash}.json`, text })),
    names: Object.fromEntries(
      [...catalogue].map(([tag, messages]) => [tag, messages.get(OWN_NAME).compiled]),
    ),
  };
}
