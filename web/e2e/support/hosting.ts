import type { Locator, Page } from "@playwright/test";
import { expect } from "./fixtures";

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });

/** Unfolds the host's tools, where they are folded. */
export async function openHostTools(page: Page) {
  const tools = page.locator(".host-tools");
  await tools.waitFor({ state: "attached" });
  if (!(await tools.isVisible())) await button(page, "Host tools").click();
}

/** The topmost dialog. */
export const dialog = (page: Page) => page.getByRole("dialog").last();

export async function closeDialog(page: Page) {
  await dialog(page).getByRole("button", { name: "Close" }).click();
}

/** Presses a button that asks first, and then the button in its question. */
export async function confirm(page: Page, name: string, answer = name) {
  await button(page, name).click();
  await dialog(page).getByRole("button", { name: answer, exact: true }).click();
}

/** Ticks a box that shows what the room says: an older message may clear it until the server has answered. */
export async function turnOn(control: Locator) {
  await expect(control).not.toBeChecked();
  await control.click();
  await expect(control).toBeChecked();
}

export async function openSettings(page: Page, tab: string) {
  await button(page, "Room settings").click();
  await page.getByRole("radio", { name: tab }).check();
}

/** Presses a copy button, and returns the copied link as a path: its origin may be the LAN's, and tests stay on loopback. */
export async function copiedPath(page: Page, name: string) {
  await page.context().grantPermissions(["clipboard-read", "clipboard-write"]);
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, name).click();
  const read = () => page.evaluate(() => navigator.clipboard.readText());
  await expect.poll(read).toMatch(/^http/);
  const link = new URL(await read());
  return link.href.slice(link.origin.length);
}

/** Where a seat's field is drawn. */
export const fieldOf = (page: Page, seat: number) =>
  page.locator(`.stage [data-seat="${seat}"]`).boundingBox();
