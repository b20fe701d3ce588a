import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { LANGUAGES, speakPseudo, untranslated } from "./support/languages";
import { enter } from "./support/visit";

test("so do a lobby, its settings, a round and its result", async ({ page, server, newOpponent }) => {
  await speakPseudo(page);
  const room = await server.createRoom();
  await page.goto(room.host_url);
  await page.locator("form button[type=submit]").click();
  await page.locator(".room-settings-button").click();
  await expect(page.locator("dialog fieldset").first()).toBeVisible();
  const rival = await newOpponent(room.code, "Bob");
  for (const section of await page.locator("dialog .choice").first().getByRole("radio").all()) {
    await section.check();
    expect(await untranslated(page, ["Bob"])).toEqual([]);
  }
  await page.keyboard.press("Escape");

  rival.send({ type: "ready", ready: true });
  await page.locator(".ready button").click();
  await expect(page.locator(".room")).toHaveAttribute("data-phase", "playing");
  rival.send({ type: "leave" });
  await expect(page.locator(".finale-links a").first()).toBeVisible();
  await page.locator(".finale-links button").first().click();
  await expect(page.locator(".finale table")).toBeVisible();
  expect(await page.evaluate(() => globalThis.painted.size)).toBeGreaterThan(5);
  expect(await untranslated(page, ["Bob"])).toEqual([]);
});

test("a browser whose language is not offered gets English", async ({ newPerson, server }) => {
  const page = await newPerson({ locale: "is-IS" });
  await page.goto(server.url);
  await expect(page.getByRole("button", { name: "Play a bot" })).toBeVisible();
  await expect(page.locator("html")).toHaveAttribute("lang", "en");
});

test("a language is picked in the middle of a round, and kept", async ({ page, server, newOpponent }) => {
  const other = LANGUAGES.find((tag) => tag !== "en");
  test.skip(!other, "there is only English");
  const room = await server.createRoom({ settings: WEIGHTLESS });
  await enter(page, room.host_url, "Ada");
  (await newOpponent(room.code, "Bob")).send({ type: "ready", ready: true });
  await page.getByRole("button", { name: "Ready" }).click();
  await expect(page.locator(".room")).toHaveAttribute("data-phase", "playing");
  const canvas = await page.locator("canvas").first().elementHandle();

  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await page.getByRole("radio", { name: "General" }).check();
  await page.locator("dialog").getByLabel("Language").selectOption(other);
  await expect(page.locator("html")).toHaveAttribute("lang", other);
  await expect(page.locator(".bar > button").first()).not.toHaveAccessibleName("Leave");
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);

  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", other);
});
