import { expect, type Page } from "@playwright/test";

/** Opens a room's link as a newcomer, gives a name, and waits to be let in. */
export async function enter(page: Page, url: string, name: string, as: "Join" | "Watch" = "Join") {
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await page.getByRole("button", { name: as, exact: true }).click();
  await expect(page.locator("[data-phase]")).toBeVisible();
}

/** Changes the settings of the rooms that a page creates, on their way to the server. */
export async function amendNewRooms(page: Page, changes: (settings) => object) {
  await page.route("**/api/v1/rooms", (route) => {
    const room = route.request().postDataJSON();
    if (!room) return route.continue();
    return route.continue({
      postData: { ...room, settings: { ...room.settings, ...changes(room.settings) } },
    });
  });
}

export async function ready(page: Page) {
  await page.getByRole("button", { name: /^(Ready|Rematch)/ }).click();
}

export async function expectPhase(page: Page, phase: "lobby" | "countdown" | "playing" | "paused") {
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", phase);
}

/** Makes the page's visitor one who has asked for figures before. Call it before the page loads. */
export function wantFigures(page: Page) {
  return page.addInitScript(() => {
    localStorage["rowfall.figures"] = JSON.stringify({ value: true });
  });
}
