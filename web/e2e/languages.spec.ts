import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { LANGUAGES } from "./support/languages";
import { enter } from "./support/visit";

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
  await expect(page.locator(".bar-start > button").first()).not.toHaveAccessibleName("Leave");
  expect(await canvas.evaluate((element) => element.isConnected)).toBe(true);

  await page.reload();
  await expect(page.locator("html")).toHaveAttribute("lang", other);
});
