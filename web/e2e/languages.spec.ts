import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { LANGUAGES, speakPseudo, untranslated } from "./support/languages";
import { enter } from "./support/visit";

test("the pages take all their words from the catalogue", async ({ page }) => {
  await speakPseudo(page);
  for (const path of ["", "leaderboards", "me", "replay", "quick", "t/none", "practice"]) {
    await page.goto(`/${path}`);
    await expect(page.locator("main h1, .studio canvas").first()).toBeVisible();
    await page.waitForLoadState("networkidle");
    expect(await untranslated(page), path).toEqual([]);
  }

  await page.locator("header button").last().click();
  const sections = page.locator("dialog .choice").first().getByRole("radio");
  await expect(sections).toHaveCount(7);
  for (const section of await sections.all()) {
    await section.check();
    expect(await untranslated(page)).toEqual([]);
  }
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
