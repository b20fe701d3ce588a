// What the proofs of the pages outside a room share: ways about a page in any language, and a past to show.
import type { Page } from "@playwright/test";
import type { Key } from "../../src/lang/areas";
import { expect } from "../support/fixtures";
import { word } from "./proof";

export const [ADA, BEN, CLEO, PROGRAM] = ["Ada Lovelace", "Benedikt", "Cleopatra", "Stacker"];
export const NAMES = [ADA, BEN, CLEO, PROGRAM];

export const CLUB = {
  name: "Northfield Games Club",
  notice: "Tournament Friday evening, upstairs. Bring headphones!",
};
export const CLUB_FLAGS = [`--server-name=${CLUB.name}`, `--notice=${CLUB.notice}`];

export const button = (page: Page, key: Key) => page.getByRole("button", { name: word(key) });
export const press = (page: Page, key: Key) => button(page, key).last().click();
export const choose = (page: Page, key: Key) => page.getByRole("radio", { name: word(key) }).check();
export const sees = (page: Page, key: Key) => page.getByText(word(key)).last().waitFor();

/** Waits until no part of the page stands in for an answer. */
export const loaded = (page: Page) => expect(page.getByText(word("common.loading"))).toHaveCount(0);

export async function open(page: Page, path: string, content: string) {
  await page.goto(path);
  await page.locator(content).first().waitFor();
  await loaded(page);
}

/** Presses a button, and waits for the dialog that it opens. */
export async function openDialog(page: Page, key: Key) {
  const dialogs = page.locator("dialog[open]");
  const before = await dialogs.count();
  await press(page, key);
  await expect(dialogs).toHaveCount(before + 1);
  await loaded(page);
}

export const closeDialog = (page: Page) => page.locator("dialog > header > button").last().click();
