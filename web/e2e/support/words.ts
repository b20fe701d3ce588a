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
