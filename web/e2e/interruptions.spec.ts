import { setTimeout as sleep } from "node:timers/promises";
import type { Page, WebSocketRoute } from "@playwright/test";
import { expect, LONG, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { drawnRows } from "./support/pixels";
import { enter, expectPhase, ready } from "./support/visit";

test.use(SMALL_WINDOW);

const lockedCells = async (page: Page) => (await drawnRows(page, 0)).join("").replace(/[^A-Z]/g, "").length;

/**
 * Headless Chromium never hides a tab, so this emulates one: the page is told that it is hidden, and gets no
 * animation frames until the returned function shows it again.
 */
async function hide(page: Page) {
  const show = await page.evaluateHandle(() => {
    const request = requestAnimationFrame;
    const waiting = [];
    const setHidden = (value: boolean) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.requestAnimationFrame = (callback) => -waiting.push(callback);
    setHidden(true);
    return () => {
      window.requestAnimationFrame = request;
      setHidden(false);
      for (const callback of waiting) request(callback);
    };
  });
  return () => show.evaluate((call) => call());
}

test("gravity goes on in a hidden tab, and its board catches up", async ({ page, server, newOpponent }) => {
  // Two pieces land while it is hidden, which takes 30 s in the full form.
  const settings = { gravity: "fixed", gravity_rate: LONG ? 21_000 : 200_000 };
  const room = await server.createRoom({ settings });
  const frames = new Frames(page);
  await enter(page, room.url, "Ada");
  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  await frames.untilPlaying();

  const show = await hide(page);
  await expect.poll(() => frames.own.pieces, { timeout: 45_000 }).toBeGreaterThanOrEqual(2);
  await show();
  await expect(async () => expect(await lockedCells(page)).toBe(4 * frames.own.pieces)).toPass();
});

test("a tab that is hidden in a lobby stays connected", async ({ page, server, newOpponent }) => {
  const hiddenMs = LONG ? 600_000 : 2000;
  test.setTimeout(hiddenMs + 60_000);
  const room = await server.createRoom();
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await enter(page, room.url, "Ada");

  const show = await hide(page);
  await sleep(hiddenMs);
  const ben = await newOpponent(room.code, "Ben");
  expect((await ben.next("room")).players[0]).toMatchObject({ name: "Ada", connected: true });
  await show();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("Ben");
  expect(sockets).toBe(1);
});

test("a cut socket reconnects by itself, and play goes on", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  let ends: WebSocketRoute[] = [];
  let online = true;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    if (online) ends = [socket, socket.connectToServer()];
    else socket.close({ code: 4001 });
  });
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  await page.keyboard.press("Space");
  await expect.poll(() => lockedCells(page)).toBe(4);

  online = false;
  for (const end of ends) await end.close({ code: 4001 });
  await expect(page.getByRole("alert")).toContainText("Reconnecting");
  await ben.next("room", ({ players }) => !players[0].connected);
  await shot(page, "reconnecting");
  await expectAccessible(page);

  online = true;
  await expect(page.getByText("Reconnecting")).toBeHidden();
  await expect.poll(() => lockedCells(page)).toBe(4);
  await page.keyboard.press("Space");
  await expect.poll(() => lockedCells(page)).toBe(8);
  await ben.topOut();
  await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
  expect((await ben.next("result")).standings[0]).toMatchObject({ name: "Ada", pieces: 2 });
});
