import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Options for tests that do not depend on the window's size. Without a GPU a small one is much cheaper to draw. */
export const SMALL_WINDOW = process.env.ROWFALL_SHOTS ? {} : { viewport: { width: 800, height: 500 } };

/** Brings a page to rest. What is still fading in lacks contrast, and what is sliding in is out of place. */
export function settle(page: Page) {
  return page.evaluate(async () => {
    await document.fonts.ready;
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime === Infinity) animation.cancel();
      else animation.finish();
    }
  });
}

/** Lists the serious and critical violations. */
export async function accessibilityFaults(page: Page): Promise<string[]> {
  await settle(page);
  // The legacy mode spares a second page for each check, and differs only for frames of other origins.
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  return serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`));
}

export async function expectAccessible(page: Page) {
  expect(await accessibilityFaults(page)).toEqual([]);
}

/** Saves a screenshot, if ROWFALL_SHOTS names a folder. */
export async function shot(page: Page, name: string) {
  const folder = process.env.ROWFALL_SHOTS;
  if (folder) await page.screenshot({ path: join(folder, `${name}.png`), omitBackground: true });
}

/** Saves the page as a desktop and a phone would show it, each from top to bottom, if ROWFALL_SHOTS names a folder. */
export async function shotAtBothSizes(page: Page, name: string) {
  const folder = process.env.ROWFALL_SHOTS;
  if (!folder) return;
  const own = page.viewportSize();
  for (const [width, height] of [
    [1440, 900],
    [390, 844],
  ]) {
    await page.setViewportSize({ width, height });
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    await page.screenshot({
      path: join(folder, `${name}-${width}.png`),
      fullPage: true,
      animations: "disabled",
    });
  }
  await page.setViewportSize(own);
}
