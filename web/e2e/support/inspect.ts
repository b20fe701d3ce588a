import { join } from "node:path";
import AxeBuilder from "@axe-core/playwright";
import { expect, type Page } from "@playwright/test";

/** Options for tests that do not depend on the window's size. Without a GPU a small one is much cheaper to draw. */
export const SMALL_WINDOW = process.env.ROWFALL_SHOTS ? {} : { viewport: { width: 800, height: 500 } };

/** Fails on any serious or critical accessibility violation. */
export async function expectAccessible(page: Page) {
  // What is still fading in lacks contrast.
  await page.evaluate(() => {
    for (const animation of document.getAnimations()) {
      if (animation.effect.getComputedTiming().endTime === Infinity) animation.cancel();
      else animation.finish();
    }
  });
  // The legacy mode spares a second page for each check, and differs only for frames of other origins.
  const { violations } = await new AxeBuilder({ page })
    .options({ resultTypes: ["violations"] })
    .setLegacyMode()
    .analyze();
  const serious = violations.filter(({ impact }) => impact === "serious" || impact === "critical");
  expect(serious.flatMap(({ id, nodes }) => nodes.map((node) => `${id}: ${node.html}`))).toEqual([]);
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
