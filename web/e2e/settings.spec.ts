import { readFileSync } from "node:fs";
import { PAD, plugInPad } from "./support/devices";
import { test } from "./support/duel";
import { expect, PHONE } from "./support/fixtures";
import { expectAccessible, shot } from "./support/inspect";
import { drawnRows } from "./support/pixels";

const VERSION_1 = new URL("../src/prefs/testdata/version-1.json", import.meta.url);

const button = (page, name: string) => page.getByRole("button", { name, exact: true });
const section = (page, name: string) => page.getByRole("radio", { name }).check();
const slider = (page, name: string) => page.getByRole("slider", { name, exact: true });

async function openSettings(page) {
  await page.goto("/");
  await button(page, "Settings").click();
  await section(page, "Handling");
}

test("a key and an emulated pad's button are rebound in mid-round, and tried out first", async ({
  page,
  duel,
}) => {
  const pad = await plugInPad(page);
  await duel.start();
  await button(page, "Settings").click();
  const dialog = page.getByRole("dialog");

  await section(page, "Keys");
  await button(page, "Add a key for Hold").click();
  await page.keyboard.press("Escape");
  await expect(dialog).not.toContainText("Press a key");
  await button(page, "Add a key for Hard drop").focus();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Shift+Tab");
  await page.keyboard.press("Enter");
  await expect(dialog).toContainText("Press a key for Hard drop");
  await page.keyboard.press("z");
  await expect(dialog).toContainText(
    "Z is now Hard drop. It was taken from Turn left, which now has no key.",
  );
  await shot(page, "settings-conflict");
  await button(page, "Remove Space from Hard drop").click();

  const floor = async () => (await drawnRows(dialog, 0))[0];
  await expect.poll(floor).toBe("..........");
  await page.keyboard.press("z");
  await expect.poll(floor).toMatch(/[A-Z]/);

  await section(page, "Gamepad");
  await button(page, "Add a button for Turn 180°").click();
  await pad.press(PAD.rt);
  await expect(dialog).toContainText("RT is now Turn 180°.");
  await page.keyboard.press("Escape");
  await expect(page.locator("dialog")).toHaveCount(0);

  // Neither the drop on the try-out board nor the old key reaches the round.
  await page.keyboard.press("x");
  await page.keyboard.press("Space");
  await pad.press(PAD.rt);
  await duel.expect({ pieces: 0, rot: 3 });
  await page.keyboard.press("z");
  await duel.expect({ pieces: 1 });
});

test("settings persist, reach other tabs, and travel as a file", async ({ page, context }) => {
  const other = await context.newPage();
  await openSettings(other);
  await openSettings(page);
  await slider(page, "DAS").focus();
  await page.keyboard.press("ArrowLeft");
  await expect(slider(other, "DAS")).toHaveValue("166");
  await other.close();
  await openSettings(page);
  await expect(slider(page, "DAS")).toHaveValue("166");

  const picker = page.locator("input[type=file]");
  const pick = (buffer: Buffer) =>
    picker.setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  await pick(Buffer.from('{"format":"rowfall-settings","version":1,"das":1,"arr":500}'));
  await expect(page.getByText('Nothing was imported. "arr" must be a number from 0 to 83.')).toBeVisible();
  await expect(slider(page, "DAS")).toHaveValue("166");

  await pick(readFileSync(VERSION_1));
  await expect(slider(page, "Soft drop")).toHaveAttribute("aria-valuetext", "Instant");
  await button(page, "Reset all").click();
  await expect(slider(page, "DAS")).toHaveValue("167");
  await button(page, "Undo").click();
  await expect(slider(page, "DAS")).toHaveValue("100");

  const [download] = await Promise.all([page.waitForEvent("download"), page.getByText("Export").click()]);
  expect(download.suggestedFilename()).toBe("rowfall-settings.json");
  const read = (path) => JSON.parse(readFileSync(path, "utf8"));
  expect(read(await download.path())).toMatchObject(read(VERSION_1));
});

test("each section is accessible, also where storage is blocked", async ({ page }) => {
  await page.addInitScript(() => {
    const get = () => {
      throw new DOMException("Access is denied", "SecurityError");
    };
    Object.defineProperties(window, { localStorage: { get }, sessionStorage: { get } });
  });
  await openSettings(page);
  await slider(page, "ARR").fill("0");
  await expect(page.getByLabel("ARR in frames")).toHaveValue("0");

  for (const name of ["Handling", "Keys", "Gamepad", "Look", "Sound", "Figures", "General"]) {
    await section(page, name);
    await expectAccessible(page);
    await shot(page, `settings-${name}`);
  }
  await page.setViewportSize(PHONE.viewport);
  for (const name of ["Handling", "Keys", "Gamepad", "Look", "Sound", "Figures", "General"]) {
    await section(page, name);
    expect(await page.locator(".dialog-body").evaluate((body) => body.scrollWidth - body.clientWidth)).toBe(
      0,
    );
    await shot(page, `settings-${name}-phone`);
  }
});

test("an imported file is read as editors save it, and held to what the Keys tab allows", async ({
  page,
}) => {
  await openSettings(page);
  const pick = (buffer: Buffer) =>
    page.locator("input[type=file]").setInputFiles({ name: "a.json", mimeType: "application/json", buffer });
  const file = (fields: object) => JSON.stringify({ format: "rowfall-settings", version: 1, ...fields });

  for (const [das, encoding] of [
    [11, "utf8"],
    [12, "utf16le"],
  ] as const) {
    await pick(Buffer.from(`\uFEFF${file({ das })}\r\n`, encoding));
    await expect(slider(page, "DAS")).toHaveValue(`${das}`);
  }
  for (const [text, outcome] of [
    [file({}) + " ".repeat(65536), "Nothing was imported. The file is larger than 64 KiB."],
    [
      file({ keys: { hard: ["Spacebar"] } }),
      'Nothing was imported. "keys.hard": no keyboard sends "Spacebar".',
    ],
    [file({ keys: { hold: ["Space"] } }), "Settings imported. Hard drop now has no key."],
  ]) {
    await pick(Buffer.from(text));
    await expect(page.getByText(outcome)).toBeVisible();
  }
});

test.describe("on a phone", () => {
  test.use({ ...PHONE, viewport: { width: 360, height: 640 } });

  test("a finger can scroll past the try-out board", async ({ page }) => {
    await openSettings(page);
    await page.locator(".try-out canvas").first().waitFor({ state: "attached" });
    const [body, board] = [page.locator(".dialog-body"), page.locator(".try-out-stage")];
    await board.scrollIntoViewIfNeeded();
    // The board takes every touch, so a good part of the dialog must always be something else.
    expect((await board.boundingBox()).height).toBeLessThan((await body.boundingBox()).height * 0.65);
    await body.evaluate((element) => element.scrollTo(0, element.scrollHeight));
    await expect(button(page, "Reset all")).toBeInViewport();
    expect(await body.evaluate((element) => element.scrollWidth - element.clientWidth)).toBe(0);
    await shot(page, "settings-small-phone");
  });
});
