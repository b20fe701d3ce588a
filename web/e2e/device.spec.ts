import type { Page } from "@playwright/test";
import { playAgainst } from "./support/against";
import { hideTab } from "./support/devices";
import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { button, closeDialog } from "./support/hosting";
import { tap } from "./support/keys";
import { Player } from "./support/player";
import { enter, ready } from "./support/visit";

test.use(PHONE);

/** Returns the page's vibrations so far. */
async function recordBuzzes(page: Page) {
  await page.addInitScript(() => {
    globalThis.buzzes = [];
    navigator.vibrate = (pattern) => globalThis.buzzes.push(pattern) > 0;
  });
  return (): Promise<number[][]> => page.evaluate(() => globalThis.buzzes);
}

/** Counts the wake locks that are held. Like a browser, it drops them when the tab is hidden. */
async function countWakeLocks(page: Page) {
  await page.addInitScript(() => {
    const held = new Set();
    globalThis.held = held;
    document.addEventListener("visibilitychange", () => document.hidden && held.clear());
    navigator.wakeLock.request = async () => {
      const lock = { release: async () => held.delete(lock) };
      held.add(lock);
      return lock;
    };
  });
  return () => page.evaluate(() => globalThis.held.size);
}

test("a phone buzzes for a drop, a clear and incoming rows, until that is switched off", async ({
  page,
  server,
  newPerson,
}) => {
  const desktop = await newPerson({
    viewport: { width: 600, height: 400 },
    hasTouch: false,
    isMobile: false,
  });
  const [buzzes, desktopBuzzes] = [await recordBuzzes(page), await recordBuzzes(desktop)];
  const [ada, ben] = [new Player(page), new Player(desktop)];
  const room = await server.createRoom({ settings: WEIGHTLESS });
  await enter(page, room.url, "Ada");
  await enter(desktop, room.url, "Ben");
  await ready(page);
  await ready(desktop);

  await ada.playUntil((board) => board.pieces > 0);
  await expect.poll(buzzes).toEqual([[10]]);
  await ada.playUntil((board) => board.lines > 0, { well: false });
  await expect.poll(async () => (await buzzes()).some(([ms]) => ms >= 25)).toBe(true);
  await ben.playUntil((board) => board.sent > 0);
  await expect.poll(async () => (await buzzes()).at(-1)).toHaveLength(3);
  expect(await desktopBuzzes()).toEqual([]);

  await button(page, "Settings").click();
  await page.getByRole("radio", { name: "General" }).check();
  await page.getByLabel("Vibration").uncheck();
  await closeDialog(page);
  const [before, { pieces }] = [await buzzes(), ada.frames.own];
  await page.evaluate(() => document.activeElement.blur());
  await tap(page, "hard");
  await ada.frames.until(() => ada.frames.own.pieces > pieces);
  await page.evaluate(() => new Promise(requestAnimationFrame));
  expect(await buzzes()).toEqual(before);
});

test("the screen stays on in a round, for player and watcher, and again once the tab is back", async ({
  page,
  server,
  newOpponent,
  newPerson,
}) => {
  const watcher = await newPerson(PHONE);
  const [held, watchersHeld] = [await countWakeLocks(page), await countWakeLocks(watcher)];
  const { room, rival } = await playAgainst(page, { server, newOpponent });
  await watcher.goto(room.watch_url);
  for (const locks of [held, watchersHeld]) await expect.poll(locks).toBe(1);

  const showTab = await hideTab(page);
  expect(await held()).toBe(0);
  await showTab();
  await expect.poll(held).toBe(1);

  await rival.topOut();
  for (const locks of [held, watchersHeld]) await expect.poll(locks).toBe(0);
});

test("a round keeps clear of a phone's notch and home bar", async ({ page, server, newOpponent }) => {
  const insets = { top: 47, bottom: 34 };
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Emulation.setSafeAreaInsetsOverride", { insets });
  await playAgainst(page, { server, newOpponent });
  const { y, height } = await page.locator(".stage").boundingBox();
  expect(y).toBeGreaterThanOrEqual(insets.top);
  expect(y + height).toBeLessThanOrEqual(PHONE.viewport.height - insets.bottom);
});
