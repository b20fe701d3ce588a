import { readFileSync } from "node:fs";
import type { Page } from "@playwright/test";
import { duration } from "../src/screens/format";
import { test as base, expect, PHONE } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { lockedCells } from "./support/pixels";
import { Server } from "./support/server";

// These tests only read, so they share one round and its server.
const test = base.extend<object, { recorder: Server }>({
  recorder: [({ browserName: _ }, use) => Server.lend(use), { scope: "worker" }],
  server: ({ recorder }, use) => use(recorder),
});

test.use(SMALL_WINDOW);

let duel: Awaited<ReturnType<typeof playDuel>>;
let link: string;

test.describe.configure({ mode: "default" });

test.beforeAll(async ({ server }) => {
  // The spectator delay hides the round from everybody but its players.
  duel = await playDuel(server, ["Ada", "Ben"], { settings: { spectator_delay: 120 } });
  link = `${server.url}/replay/${duel.result.round}`;
});

const position = (page: Page) => page.getByRole("slider", { name: "Position" });
const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const summary = (page: Page, seat: number) => page.locator(`[data-seat="${seat}"]`);

const expectLocked = (page: Page, seat: number, pieces: number) =>
  expect.poll(() => lockedCells(page, seat)).toBe(4 * pieces);

test("a replay plays, seeks and steps, and a link leads to a moment", async ({ page, server }) => {
  const [ada, ben] = duel.result.standings;
  await signIn(page, server, duel.winner.token);
  await page.goto(link);
  await page.getByRole("radio", { name: "4×" }).check();
  await expect(summary(page, ben.seat)).toContainText("out");
  await expect(summary(page, ada.seat)).toContainText(`Ada: ${ada.lines} lines`);
  await expect(button(page, "Play")).toBeVisible();

  await page.keyboard.press("Home");
  await expectLocked(page, ada.seat, 0);
  await button(page, "Next piece").click();
  await page.keyboard.press("Period");
  await expectLocked(page, ada.seat, 2);
  await button(page, "Previous piece").click();
  await expectLocked(page, ada.seat, 1);
  await expect(summary(page, ben.seat)).not.toContainText("out");
  await page.keyboard.press("Space");
  await expect(summary(page, ben.seat)).toContainText("out");
  await expect(button(page, "Play")).toBeVisible();

  const { width } = await position(page).boundingBox();
  const length = Number(await position(page).getAttribute("max"));
  await position(page).click({ position: { x: 0.6 * width, y: 10 } });
  const tick = Number(await position(page).inputValue());
  expect(tick / length).toBeCloseTo(0.6, 1);
  await expect(summary(page, ben.seat)).not.toContainText("out");
  await shot(page, "replay");
  await expectAccessible(page);

  await page.getByLabel("Follow a player").selectOption({ label: "Ben" });
  await button(page, "Share").click();
  const moment = new URL(await page.getByLabel(`Link to ${duration(tick)}`).inputValue());
  await shot(page, "replay-share");
  await page.goto(moment.pathname + moment.search);
  await expect(page.getByRole("timer")).toHaveText(duration(tick));
  await expect(page.getByLabel("Follow a player")).toHaveValue(`${ben.seat}`);

  await button(page, "Standings").click();
  await expect(page.getByRole("dialog", { name: "Ada wins" })).toContainText("Knocked out by Ada");
  await shot(page, "replay-standings");
});

test("a replay downloads and opens again, and a bad file is explained", async ({ page, server }) => {
  await signIn(page, server, duel.loser.token);
  await page.goto(link);
  const [download] = await Promise.all([page.waitForEvent("download"), button(page, "Download").click()]);
  expect(download.suggestedFilename()).toBe(`rowfall-${duel.result.round}.rfr`);
  const file = readFileSync(await download.path());

  await page.getByRole("link", { name: "Home" }).click();
  await page.getByRole("link", { name: "Open a replay" }).click();
  const open = (buffer: Buffer) =>
    page.locator("[type=file]").setInputFiles({ name: "duel.rfr", mimeType: "", buffer });
  for (const [bytes, message] of [
    [Buffer.from("a shopping list"), "not a Rowfall replay"],
    [file.subarray(0, -20), "truncated"],
    [Buffer.from(file).fill(0, file.length - 8), "damaged"],
    [Buffer.alloc(4 * 2 ** 20 + 1), "too large"],
  ] as const) {
    await open(bytes);
    await expect(page.getByRole("alert")).toContainText(message);
  }
  await shot(page, "replay-open");
  await expectAccessible(page);

  await open(file);
  await expect(position(page)).toBeVisible();
  await button(page, "Open another").click();
  await expect(position(page)).toBeHidden();

  await page.evaluate(
    (bytes) => {
      const dataTransfer = new DataTransfer();
      dataTransfer.items.add(new File([new Uint8Array(bytes)], "duel.rfr"));
      document.body.dispatchEvent(new DragEvent("drop", { dataTransfer, bubbles: true }));
    },
    [...file],
  );
  const [ada, ben] = duel.result.standings;
  await expect(summary(page, ben.seat)).toContainText("Ben");
  await page.keyboard.press("End");
  await expect(summary(page, ada.seat)).toContainText(`Ada: ${ada.lines} lines`);
});

test("a replay that is not there says why, and the viewer fits a phone", async ({ newPerson, server }) => {
  const page = await newPerson(PHONE);
  await page.goto(link);
  await expect(page.getByRole("alert")).toContainText(/expired.*spectator delay/);
  await shot(page, "phone-replay-missing");

  await signIn(page, server, duel.winner.token);
  await page.goto(`${link}?t=1.5`);
  for (const control of [position(page), button(page, "Download"), page.getByLabel("Follow a player")]) {
    await expect(control).toBeInViewport({ ratio: 1 });
  }
  await shot(page, "phone-replay");
});

test("the list of players keeps no keys once it has been used", async ({ page, server }) => {
  await signIn(page, server, duel.winner.token);
  await page.goto(`${link}?t=0`);
  const list = page.getByLabel("Follow a player");
  await list.click();
  await list.selectOption({ label: "Ben" });
  await page.keyboard.press("Escape");
  await expect(list).toBeFocused();
  await page.keyboard.press("End");
  await expect(position(page)).toHaveValue(await position(page).getAttribute("max"));
  await expect(list.locator("option:checked")).toHaveText("Ben");
});
