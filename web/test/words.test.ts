import { mkdirSync, mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { allOf, fixed, grouped } from "../src/lang/intl";
import { rich, say, speak, tongue } from "../src/lang/say";
import { readCatalogue } from "../words/catalogue.mjs";
import { numberKeys } from "../words/keys.mjs";
import { packWords } from "../words/packs.mjs";

function folderOf(files: Record<string, object | string>): string {
  const folder = mkdtempSync(join(tmpdir(), "rowfall-words-"));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  for (const [name, content] of Object.entries(files)) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), typeof content === "string" ? content : JSON.stringify(content));
  }
  return folder;
}

/** Makes a message the only one, under the key "a.text". */
function speakOnly(tag: string, text: string) {
  const before = tongue();
  onTestFinished(() => speak(before.tag, before.messages));
  const { compiled } = readCatalogue(folderOf({ "en/a.json": { text } }))
    .get("en")
    .get("a.text");
  speak(tag, { "a.text": compiled });
}

const PLURAL = "{n, plural, =0 {none} one {# row} other {# rows}}";

test.each([
  ["en", PLURAL, { n: 0 }, "none"],
  ["en", PLURAL, { n: 1 }, "1 row"],
  ["en", PLURAL, { n: 1200 }, "1,200 rows"],
  ["fr", PLURAL, { n: 1.5 }, "1,5 row"],
  ["ja", PLURAL, { n: 1 }, "1 rows"],
  ["de", "{n} {n, number}", { n: 1500.5 }, "1500,5 1.500,5"],
  ["en", "{n, selectordinal, two {#nd} other {#th}}", { n: 22 }, "22nd"],
  ["en", "{on, select, true {{who} is} other {no}}", { on: true, who: "{on}" }, "{on} is"],
])("in %s, %s with %j is %j", (tag, text, values, said) => {
  speakOnly(tag, text);
  expect(say("a.text", values)).toBe(said);
});

test("a sentence holds elements where its language wants them", () => {
  speakOnly("en", "See <link>{name}'s page</link>.");
  const name = { element: "Ada" };
  expect(rich("a.text", { name, link: (inner) => ({ link: inner }) })).toEqual([
    "See ",
    { link: [name, "'s page"] },
    ".",
  ]);
});

test("figures and lists follow the language", () => {
  speakOnly("de", "-");
  expect([fixed(1.5, 2), grouped(12345), allOf(["a", "b", "c"])]).toEqual(["1,50", "12.345", "a, b und c"]);
});

test.each([
  [{}, "de: a.text is missing"],
  [{ text: "{n}", more: "x" }, "de: a.more is not in English"],
  [{ text: "{m}" }, "de: a.text has the placeholders {m}, and English has {n}"],
  [{ text: "{n" }, "de: a.text: EXPECT_ARGUMENT_CLOSING_BRACE"],
  [{ text: "" }, "de: a.text: it must be a text"],
  ["{,}", "de/a.json: "],
])("the translation %j is refused", (german, fault) => {
  expect(() => readCatalogue(folderOf({ "en/a.json": { text: "{n}" }, "de/a.json": german }))).toThrow(fault);
});

test("a translation may make a plural of a number, and be saved with a byte order mark", () => {
  const german = `\uFEFF${JSON.stringify({ text: PLURAL })}`;
  const folder = folderOf({ "en/a.json": { text: "{n}" }, "de/a.json": german });
  expect([...readCatalogue(folder).keys()]).toEqual(["de", "en"]);
});

function pack(first: string, later: string) {
  const folder = folderOf({
    "en/common.json": { ownLanguage: "English", "kind.a": "A", "kind.b": "B", title: "Hello {name}" },
    "first.ts": first,
    "later.ts": later,
  });
  const paths = [join(folder, "first.ts"), join(folder, "later.ts")];
  return packWords(readCatalogue(folder), paths.slice(0, 1), paths);
}

const TITLE = 'say("common.title", { name })';
// biome-ignore lint/suspicious/noTemplateCurlyInString: it is source text
const FAMILY = "say(`common.kind.${kind}`)";

test("the first load carries its own words alone, and no key's name", () => {
  const { files, numbers } = pack(TITLE, FAMILY);
  expect(files.map(({ text }) => JSON.parse(text))).toEqual([
    { from: 1, messages: [["Hello ", ["name"]]] },
    { from: 2, messages: ["A", "B"] },
  ]);
  expect(numberKeys(`${TITLE}; ${FAMILY}`, numbers)).toBe('say(1, { name }); say(({"a":2,"b":3})[kind])');
});

test("an unused key and an open placeholder are refused", () => {
  expect(() => pack(TITLE, "")).toThrow("common.kind.a");
  expect(() => pack('say("common.title", { nmae })', FAMILY)).toThrow("common.title is not given name");
});
