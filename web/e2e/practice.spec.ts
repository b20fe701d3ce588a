import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { button, closeDialog } from "./support/hosting";
import { expectAccessible, shot, shotAtBothSizes } from "./support/inspect";
import { tap } from "./support/keys";
import { lockedCells, lockedRows } from "./support/pixels";
import { wantFigures } from "./support/visit";

test.use({ viewport: { width: 900, height: 720 } });

const field = (page: Page) => page.locator("[data-own]");
const expectFloor = (page: Page, ...rows: string[]) =>
  expect
    .poll(async () => (await lockedRows(page, 0)).filter((row) => /[A-Z]/.test(row)).sort())
    .toEqual(rows.sort());

async function cellAt(page: Page, x: number, y: number): Promise<[number, number]> {
  const box = await field(page).boundingBox();
  return [box.x + ((x + 0.5) * box.width) / 10, box.y + box.height - ((y + 0.5) * box.height) / 20];
}

test("a player paints a board, sets the pieces, plays, takes it back and shares it", async ({ page }) => {
  await wantFigures(page);
  await page.goto("/");
  await page.getByRole("link", { name: "Practice" }).click();
  await expect(field(page)).toBeVisible();
  await page.route("**/api/**", (route) => route.abort());

  await test.step("all of this needs no server", async () => {
    await button(page, "Paint").click();
    await page.mouse.move(...(await cellAt(page, 0, 0)));
    await page.mouse.down();
    await page.mouse.move(...(await cellAt(page, 5, 0)));
    await page.mouse.up();
    await page.getByRole("radio", { name: "S", exact: true }).check();
    await page.getByRole("button", { name: /^Paint column/ }).focus();
    for (const key of ["ArrowUp", "Space"]) await page.keyboard.press(key);
    await expectFloor(page, "S.........", "GGGGGG....");
    await expectAccessible(page);
    await shotAtBothSizes(page, "practice-paint");
    await button(page, "Paint").click();

    await page.getByLabel("Queue").fill("o x");
    await page.keyboard.press("Enter");
    await expect(page.getByRole("alert")).toContainText("The queue has “X”");
    await page.getByLabel("Queue").fill("o t");
    await page.keyboard.press("Enter");
    await page.getByRole("combobox", { name: "Hold" }).selectOption("I");
    await tap(page, "hold", "right", "right", "right", "hard");
    await expect(field(page)).toContainText("1 line");
    await expect(page.getByText("3 presses for 1: hold right.")).toBeVisible();
    await expectFloor(page, "S.........");

    await page.keyboard.press("Control+z");
    await expectFloor(page, "S.........", "GGGGGG....");
    await button(page, "Redo").click();
    await button(page, "Send 4").click();
    await expect(field(page)).toContainText("4 incoming");
    await shotAtBothSizes(page, "practice");

    await page.getByLabel("Redo a finesse fault").check();
    await tap(page, "left", "right", "hard");
    await expect(page.getByText("Finesse fault 2")).toBeVisible();
    await expectFloor(page, "S.........");
  });

  await page.unroute("**/api/**");
  await page.getByRole("combobox", { name: "Rules" }).selectOption("League");
  await button(page, "Share").click();
  await expect(page.getByLabel("Link", { exact: true })).toHaveValue(
    /#preset=league&board=S9&queue=T\w+&hold=O&cleared=1&garbage=4x/,
  );
  await expect(page.getByLabel("Fumen", { exact: true })).toHaveValue(/^v115@/);
  await page.getByLabel("Open a fumen").fill("v115@9gI8");
  await button(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("not a whole fumen");
  await expectAccessible(page);
  await shot(page, "practice-share");
  await page.getByLabel("Open a fumen").fill("v115@9gI8AeI8AeI8AeI8KeAgH");
  await button(page, "Open").click();
  await expect.poll(() => lockedCells(page)).toBe(36);
  await button(page, "Share").click();
  await closeDialog(page);
  await page.keyboard.press("Backspace");
  await expectFloor(page, "S.........");
  await expect(page).toHaveURL(/practice#preset=league&board=S9&/);
  await page.reload();
  await expect(field(page)).toContainText("4 incoming");
  await expectFloor(page, "S.........");
});

test("a bad link says why, and a phone tops out and takes it back", async ({ newPerson, server }) => {
  const page = await newPerson(PHONE);
  await page.goto(`${server.url}/practice#rules.width=99`);
  await expect(page.getByRole("alert")).toContainText("width");
  await page.goto(`${server.url}/practice#queue=OO&board=${Array(19).fill("4GG4").join("-")}`);
  await expect(field(page)).toBeVisible();
  await tap(page, "hard");
  await button(page, "Take it back").tap();
  await expect.poll(() => lockedCells(page)).toBe(38);
  await shot(page, "practice-phone");
  await button(page, "Tools").tap();
  await button(page, "Clear the board").tap();
  await expect.poll(() => lockedCells(page)).toBe(0);
  await shot(page, "practice-phone-tools");
});

test("gravity and steady garbage act from the first key", async ({ page }) => {
  await page.goto("/practice");
  await page.getByRole("slider", { name: "Steady garbage" }).fill("180");
  await tap(page, "ccw"); // a slider that was not clicked keeps the arrows
  await expect(field(page)).toContainText(/[1-9]\d* incoming/);
  expect(await lockedCells(page)).toBe(0);
  await page.getByRole("slider", { name: "Gravity" }).fill("7");
  await expect(page.getByRole("heading", { name: "Topped out" })).toBeVisible();
});
