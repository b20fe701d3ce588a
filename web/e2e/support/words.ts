import type { Page } from "@playwright/test";

/**
 * Notes all that the page writes on any canvas, from before it opens. The returned function gives the pieces
 * written since its last call, joined by "|"; a figure comes a digit at a time.
 */
export async function recordWords(page: Page): Promise<() => Promise<string>> {
  await page.addInitScript(() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    globalThis.words = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
      globalThis.words.push(text);
      fillText.call(this, text, x, y);
    };
  });
  return () => page.evaluate(() => `|${globalThis.words.splice(0).join("|")}|`);
}

/**
 * Notes each text that the elements of a selector take, from now on. What shows for only a few seconds can come and
 * go between two looks from outside.
 */
export async function recordTexts(page: Page, selector: string): Promise<() => Promise<string[]>> {
  const texts = await page.evaluateHandle((selector) => {
    const seen = new Set<string>();
    new MutationObserver(() => {
      for (const element of document.querySelectorAll(selector)) seen.add(element.textContent);
    }).observe(document.body, { childList: true, characterData: true, subtree: true });
    return seen;
  }, selector);
  return () => texts.evaluate((seen) => [...seen]);
}
