import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { button, closeDialog, dialog } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot, shotAtBothSizes } from "./support/inspect";
import { enter } from "./support/visit";

test.use(SMALL_WINDOW);

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const stored = (page: Page, key: string) =>
  page.evaluate((key) => localStorage.getItem(`rowfall.${key}`), key);
const volume = async (page: Page) => JSON.parse(await stored(page, "prefs"))?.volume;

async function claim(page: Page, name: string) {
  await button(page, "Claim your name").click();
  await page.getByLabel("Your name", { exact: true }).fill(name);
  await button(page, "Claim this name").click();
}

test("a name is claimed, recovered in a cleared browser, and its first device is signed out", async ({
  page,
  context,
  server,
  newPerson,
}) => {
  const { winner: ada } = await playDuel(server, ["Ada", "Ben"]);
  // The first device goes on in another browser, which has the same token, as by a link of the first release.
  const first = await newPerson(PHONE);
  await first.goto(`${server.url}/me#token=${ada.token}`);
  await button(first, "Use this identity").click();
  await expect(heading(first)).toHaveText("Ada");

  await signIn(page, server, ada.token);
  await page.evaluate(() => localStorage.setItem("rowfall.prefs", '{"volume":0.13}'));
  await page.goto("/me");
  await expect(page.getByText("You are a guest.")).toBeVisible();
  await shotAtBothSizes(page, "account-guest");
  const saved = page.waitForResponse(
    (r) => r.url().endsWith("/me/settings") && r.request().method() === "POST",
  );
  await claim(page, "Ada L");
  const code = await page.getByRole("status", { name: "Recovery code" }).textContent();
  expect(code).toMatch(/^(\w{4}-){4}\w{4}$/);
  await expectAccessible(page);
  await shotAtBothSizes(page, "account-code");
  await button(page, "I have saved it").click();
  await expect(heading(page)).toHaveText("Ada L");
  await saved;

  await page.goto("/healthz");
  await page.evaluate(() => localStorage.clear());
  await context.clearCookies();
  await page.goto("/me");
  await expect(heading(page)).toHaveText("No rounds yet");
  await claim(page, "ADA l");
  await expect(dialog(page).getByRole("alert")).toContainText("Somebody has claimed");
  await closeDialog(page);
  await button(page, "Use a recovery code").click();
  await page.getByRole("textbox", { name: "Recovery code" }).fill("AAAA");
  await button(page, "Recover").click();
  await expect(dialog(page).getByRole("alert")).toContainText("nobody");
  await page.getByRole("textbox", { name: "Recovery code" }).fill(code.toLowerCase());
  await button(page, "Recover").click();
  await expect(heading(page)).toHaveText("Ada L");
  await expect(page.getByRole("list", { name: "Rounds" }).getByRole("listitem")).toHaveText([/Won.*vs Ben/]);
  await expect.poll(() => volume(page)).toBe(0.13);

  await first.goto((await server.createRoom()).url);
  await expect(first.getByLabel("Your name")).toHaveValue("Ada L");
  await expect(first.getByLabel("Your name")).not.toBeEditable();
  await button(first, "Join").click();
  await expect(first.locator("[data-phase]")).toBeVisible();
  await expect.poll(() => volume(first)).toBe(0.13);

  await button(page, "Manage devices").click();
  const devices = page.getByRole("list", { name: "Devices" }).getByRole("listitem");
  await expect(devices).toHaveText([/Linux.*Last used/, /This device/]);
  await expectAccessible(page);
  await shotAtBothSizes(page, "account-devices");
  await devices.first().getByRole("button", { name: "Sign out" }).click();
  await expect(devices).toHaveCount(1);
  await expect(heading(first)).toHaveText("This device was signed out");
  await shot(first, "phone-signed-out");
  await expect.poll(() => stored(first, "token")).not.toBe(ada.token);
  await first.goto(`${server.url}/me#token=${ada.token}`);
  await expect(first.getByRole("alert")).toContainText("revoked");
});

test("a blocked player's chat goes, until they are unblocked", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { seats: 3 } });
  const [ben, cy] = [await newOpponent(room.code, "Ben"), await newOpponent(room.code, "Cy")];
  await enter(page, room.url, "Ada");
  const log = page.getByRole("log");
  ben.send({ type: "chat", text: "rude" });
  await log.getByRole("button", { name: "Ben" }).click();
  await button(page, "Block").click();
  await expect(button(page, "Unblock")).toBeVisible();
  await closeDialog(page);
  ben.send({ type: "chat", text: "ruder" });
  await ben.next("chat", ({ text }) => text === "ruder");
  cy.send({ type: "chat", text: "hello" });
  await expect(log).toHaveText("Cy hello");

  await page.goto("/me");
  await button(page, "Show them").click();
  await button(page, "Unblock").click();
  await expect(dialog(page)).toContainText("You have blocked nobody");
});
