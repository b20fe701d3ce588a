import { expect, type Page } from "@playwright/test";

export const DESKTOP = { width: 1280, height: 800 };
export const SMALL_PHONE = { viewport: { width: 360, height: 640 }, hasTouch: true, isMobile: true };

/** Runs in the page: the texts that spill out of their box or the window, and the bar if it takes two rows. */
function misfits() {
  for (const animation of document.getAnimations()) animation.finish();
  const parts = document.querySelectorAll(".room :is(button, a, h1, h2, p, li, small, label, .nameplate)");
  const shown = [...parts].filter(
    (part) => part.clientWidth > 1 && part.checkVisibility() && !part.closest(".stage, [role=log]"),
  );
  const spills = shown.filter((part) => {
    const { left, right } = part.getBoundingClientRect();
    return part.scrollWidth > part.clientWidth + 1 || left < -1 || right > innerWidth + 1;
  });
  const bar = document.querySelector(".bar");
  return [...spills, ...(bar.clientHeight > 56 ? [bar] : [])].map((part) => part.outerHTML.slice(0, 200));
}

/** Fails if a room cuts a label, or its bar wraps. */
export async function expectRoomToFit(page: Page) {
  await expect.poll(() => page.evaluate(misfits), { timeout: 5000 }).toEqual([]);
}
