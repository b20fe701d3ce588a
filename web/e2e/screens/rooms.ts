// Ways into and around a room that work in any language.
import type { Locator, Page } from "@playwright/test";
import type { Key } from "../../src/lang/areas";
import { expect } from "../support/fixtures";
import type { Opponent } from "../support/opponent";
import { word } from "./proof";

/** As long as a name can be. */
export const LONG_NAME = "Benedict of Nursia Minor";
export const TITLE = "Friday night at the chess club";
export const NAMES = ["Ada", LONG_NAME, "Cleo", "Dov", "Eve", "Lucky Heron", "Brisk Otter", "Kit"];

/** The name of one of a crowd. */
export const nameOf = (number: number) => `${NAMES.at(-1 - (number % 3))} ${number}`;

export const control = (within: Page | Locator, key: Key) =>
  within.getByRole("button", { name: word(key) }).last();

export const press = (within: Page | Locator, key: Key) => control(within, key).click();

export const shown = (page: Page, key: Key) => page.getByText(word(key)).first().waitFor();

export async function knock(page: Page, url: string, name = "Ada") {
  await page.goto(url);
  await page.getByLabel(word("common.yourName")).fill(name);
  await press(page, "common.join");
}

export async function walkIn(page: Page, url: string, name = "Ada") {
  await knock(page, url, name);
  await page.locator(".room").waitFor();
}

export const getReady = (page: Page) => page.locator(".ready button").click();

export async function unfoldTools(page: Page) {
  const tools = page.locator(".host-tools");
  await tools.waitFor({ state: "attached" });
  if (!(await tools.isVisible())) await press(page, "host.tools");
}

/** Closes the topmost dialog. */
export async function dismiss(page: Page) {
  const dialogs = page.locator("dialog[open]");
  const count = await dialogs.count();
  await press(dialogs.last(), "common.close");
  await expect.poll(() => dialogs.count()).toBeLessThan(count);
}

/** Returns a way to proof the dialog that a button opens, and to close it again. */
export const dialogsOf = (page: Page, proof: (name: string) => Promise<void>) =>
  async function visit(name: string, opener: Key | Locator, inside?: () => Promise<unknown>) {
    const dialogs = page.locator("dialog[open]");
    const title = () => dialogs.evaluateAll((all) => all.at(-1)?.getAttribute("aria-labelledby"));
    const before = await title();
    await (typeof opener === "string" ? control(page, opener) : opener).click();
    await expect.poll(title).not.toBe(before);
    await proof(name);
    await inside?.();
    if (await dialogs.count()) await dismiss(page);
  };

/** Gives boards the look of a round that is under way. */
export async function stackUp(...players: Opponent[]) {
  for (const player of players) {
    await player.untilPlaying();
    player.act("left_wall", "hard", "right_wall", "hard", "hard", "hold", "cw", "left_wall", "hard");
  }
}
