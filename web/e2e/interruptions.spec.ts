import type { WebSocketRoute } from "@playwright/test";
import { hideTab } from "./support/devices";
import { expect, LONG, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { lockedCells } from "./support/pixels";
import { PATIENCE_MS } from "./support/until";
import { enter, expectPhase, ready } from "./support/visit";

test.use(SMALL_WINDOW);

test("gravity goes on in a hidden tab, and its board catches up", async ({ page, server, newOpponent }) => {
  // Two pieces land while it is hidden, which takes 30 s in the full form.
  const settings = { gravity: "fixed", gravity_rate: LONG ? 21_000 : 200_000 };
  const room = await server.createRoom({ settings });
  const frames = new Frames(page);
  await enter(page, room.url, "Ada");
  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  await frames.untilPlaying();

  const show = await hideTab(page);
  await expect.poll(() => frames.own.pieces, { timeout: 30_000 + PATIENCE_MS }).toBeGreaterThanOrEqual(2);
  await show();
  await expect.poll(async () => (await lockedCells(page)) - 4 * frames.own.pieces).toBe(0);
});

test("a tab that is hidden in a lobby stays connected, though its timers run only once a minute", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom();
  await page.clock.install({ time: 0 });
  await page.clock.pauseAt(3_600_000);
  await page.addInitScript(() => {
    const traffic = { sockets: 0, pongs: 0 };
    window.traffic = traffic;
    window.WebSocket = class extends WebSocket {
      constructor(url, protocol) {
        super(url, protocol);
        traffic.sockets++;
        this.addEventListener("message", ({ data }) => {
          if (String(data).includes('"pong"')) traffic.pongs++;
        });
      }
    };
  });
  const traffic = () => page.evaluate(() => window.traffic);
  await enter(page, room.url, "Ada");

  const show = await hideTab(page);
  for (let minute = 0; minute < 10; minute++) {
    await expect.poll(async () => (await traffic()).pongs).toBe(minute + 1);
    await page.clock.fastForward("01:00");
  }
  const ben = await newOpponent(room.code, "Ben");
  expect((await ben.next("room")).players[0]).toMatchObject({ name: "Ada", connected: true });
  await show();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("Ben");
  expect(await traffic()).toMatchObject({ sockets: 1 });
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

test("while the server does not answer, moves stop being taken, and the page says so", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  let held: (() => void)[] | undefined;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    const far = socket.connectToServer();
    socket.onMessage((message) => (held ? held.push(() => far.send(message)) : far.send(message)));
  });
  await enter(page, room.url, "Ada");
  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  await expectPhase(page, "playing");

  held = [];
  await page.keyboard.press("Space");
  await expect(page.getByRole("alert")).toContainText("Your moves are not taken");
  await shot(page, "stalled");
  await page.keyboard.press("Space");
  for (const send of held.splice(0)) send();
  held = undefined;
  await expect(page.getByRole("alert")).toBeEmpty();
  await expect.poll(() => lockedCells(page)).toBe(4);
});
