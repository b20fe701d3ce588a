// Reads the languages' folders, holds each to English, and compiles messages for src/lang/say.ts.
import { readdirSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { parse, TYPE } from "@formatjs/icu-messageformat-parser";

export const FOLDER = join(import.meta.dirname, "../src/lang");

const branchesOf = ({ options }) =>
  Object.fromEntries(Object.entries(options).map(([name, { value }]) => [name, compile(value)]));

function compilePart(part) {
  if (part.type === TYPE.literal) return part.value;
  if (part.type === TYPE.argument) return [part.value];
  if (part.type === TYPE.number && !part.style) return [part.value, "number"];
  if (part.type === TYPE.tag) return [part.value, "tag", { other: compile(part.children) }];
  if (part.type === TYPE.select) return [part.value, "select", branchesOf(part)];
  if (part.type === TYPE.plural && !part.offset) return [part.value, part.pluralType, branchesOf(part)];
  throw new Error(`{${part.value}} has a style or an offset, which the code formats, not the message`);
}

/** Gives each # the name of the plural around it. */
function namePounds(parts, counted) {
  for (const part of parts) {
    if (part.type === TYPE.pound) Object.assign(part, { type: TYPE.number, value: counted });
    for (const inner of innerParts(part)) namePounds(inner, part.type === TYPE.plural ? part.value : counted);
  }
  return parts;
}

const innerParts = ({ children, options = {} }) =>
  children ? [children] : Object.values(options).map(({ value }) => value);

function compile(parts) {
  const compiled = parts.map(compilePart);
  return compiled.every((part) => typeof part === "string") ? compiled.join("") : compiled;
}

const flatten = (parts) => parts.flatMap((part) => [part, ...innerParts(part).flatMap(flatten)]);

/** What a translation must keep of a part. It is free to make a plural of a plain number, or the reverse. */
function spell({ type, value, options }) {
  if (type === TYPE.tag) return `<${value}>`;
  return type === TYPE.select ? `{${value}: ${Object.keys(options).sort().join("|")}}` : `{${value}}`;
}

function readMessage(text) {
  const parts = namePounds(parse(text));
  const holes = flatten(parts).filter(({ type }) => type !== TYPE.literal);
  return {
    compiled: compile(parts),
    names: [...new Set(holes.map(({ value }) => value))],
    shape: [...new Set(holes.map(spell))].sort().join(" ") || "none",
  };
}

function readLanguage(folder, language, faults) {
  const messages = new Map();
  const attempt = (where, read) => {
    try {
      read();
    } catch (error) {
      faults.push(`${where}: ${error.message}`);
    }
  };
  const files = readdirSync(join(folder, language)).filter((name) => name.endsWith(".json"));
  for (const file of files.sort()) {
    attempt(`${language}/${file}`, () => {
      const texts = JSON.parse(readFileSync(join(folder, language, file), "utf8").replace(/^\uFEFF/, ""));
      for (const [name, text] of Object.entries(texts)) {
        const key = `${basename(file, ".json")}.${name}`;
        attempt(`${language}: ${key}`, () => {
          if (typeof text !== "string" || !text) throw new Error("it must be a text, and not empty");
          messages.set(key, readMessage(text));
        });
      }
    });
  }
  return messages;
}

function* differences(language, messages, english) {
  for (const key of messages.keys()) if (!english.has(key)) yield `${language}: ${key} is not in English`;
  for (const [key, { shape }] of english) {
    const own = messages.get(key)?.shape;
    if (!own) yield `${language}: ${key} is missing`;
    else if (own !== shape) yield `${language}: ${key} has the placeholders ${own}, and English has ${shape}`;
  }
}

/** Every language's messages by their keys. It throws an error that lists all that is wrong with them. */
export function readCatalogue(folder = FOLDER) {
  const faults = [];
  const languages = readdirSync(folder, { withFileTypes: true }).filter((entry) => entry.isDirectory());
  const tags = languages.map(({ name }) => name).sort();
  const catalogue = new Map(tags.map((tag) => [tag, readLanguage(folder, tag, faults)]));
  for (const [tag, messages] of catalogue) faults.push(...differences(tag, messages, catalogue.get("en")));
  if (faults.length > 0) throw new Error(`The languages have faults:\n${faults.join("\n")}`);
  return catalogue;
}
