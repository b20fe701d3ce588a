import { readdirSync } from "node:fs";
import type { Page } from "@playwright/test";
import type { Message } from "../../src/lang/say";

/** The tags of all languages. A test picks one by the option `locale`, as a visitor's browser would. */
export const LANGUAGES = readdirSync(new URL("../../src/lang", import.meta.url), { withFileTypes: true })
  .filter((entry) => entry.isDirectory())
  .map(({ name }) => name);

const PLAIN = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ";
const ACCENTED = "áƀçðéƒĝĥíĵķĺɱñóþɋŕšţúṽŵẋýžÁƁÇÐÉƑĜĤÍĴĶĹṀÑÓÞɊŔŠŢÚṼŴẊÝŽ";
const GROWTH = 0.4;

/** Each word grows by itself, so that lines can break where they could before. */
function disguiseWord(word: string): string {
  const letters = [...word].map((letter) => ACCENTED[PLAIN.indexOf(letter)]);
  return [...letters, ...letters.slice(0, Math.round(word.length * GROWTH))].join("");
}

export function disguise(message: Message): Message {
  if (typeof message === "string") return message.replace(/[a-z]+/gi, disguiseWord);
  return message.map((part) => {
    if (typeof part === "string") return disguise(part) as string;
    const [name, kind, branches] = part;
    if (!branches) return part;
    return [
      name,
      kind,
      Object.fromEntries(Object.entries(branches).map(([at, text]) => [at, disguise(text)])),
    ];
  });
}

/**
 * Gives a page English that is 40% longer and has none of the letters a to z, so that any of those is untranslated.
 * It rewrites the words on their way to the browser, so nothing of it ships. Call it before the page loads.
 */
export async function speakPseudo(page: Page) {
  await page.route("**/assets/words-en-*.json", async (route) => {
    const { from, messages } = await (await route.fetch()).json();
    await route.fulfill({ json: { from, messages: messages.map(disguise) } });
  });
  await watchCanvas(page);
}

/** Notes every text that the client draws on a canvas. Call it before the page loads. */
export async function watchCanvas(page: Page) {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.painted = new Set();
    CanvasRenderingContext2D.prototype.fillText = function (text, ...place) {
      // axe paints too, to tell icon fonts from text.
      if (!globalThis.painted.has(text) && new Error().stack.includes("/assets/"))
        globalThis.painted.add(text);
      fillText.call(this, text, ...place);
    };
  });
}

/** Links and codes. They are random, so they can hold a typed word, and go before those are taken out. */
const GENERATED = /https?:\S+|\b[0-9A-Z]{6}\b/g;

/** What else the catalogue does not word: the product, languages' names, key caps and Intl's dates. */
const UNIVERSAL = [
  /Rowfall|English/g,
  /\b(Jan|Feb|Mar|Apr|May|Jun|Jul|Aug|Sep|Oct|Nov|Dec|AM|PM)\b/g,
  /\b(Enter|Esc|Tab|Shift|Ctrl|Alt|Backspace|[LR][BT3]|[A-Z])\b/g,
];

/** Every text in the page, and that has ever been on a canvas. */
export function shownTexts(page: Page): Promise<string[]> {
  return page.evaluate(() => {
    const attributes = ["aria-label", "aria-valuetext", "title", "placeholder", "alt"];
    const own = (element: Element) => [
      ...attributes.map((name) => element.getAttribute(name)),
      ...[...element.childNodes].map((node) => node.nodeValue),
    ];
    const shown = [...document.querySelectorAll("body :not(noscript, option[lang])")]
      .filter((element) => element.localName !== "kbd" || element.checkVisibility()) // a touch screen hides key caps
      .flatMap(own);
    return [document.title, ...shown, ...globalThis.painted].filter(Boolean);
  });
}

/** The texts that `speakPseudo` has not reached. `typed` are users' own. */
export async function untranslated(page: Page, typed: string[] = []): Promise<string[]> {
  const texts = await shownTexts(page);
  // A canvas may wrap a name between its words.
  const words = typed.flatMap((text) => text.split(" ")).sort((a, b) => b.length - a.length);
  const rest = (text: string) =>
    [GENERATED, ...words, ...UNIVERSAL].reduce((left, known) => left.replaceAll(known, ""), text);
  return [...new Set(texts)].filter((text) => /[a-z]/i.test(rest(text)));
}
