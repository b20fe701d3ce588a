import type { Page } from "@playwright/test";
import { AMBER, channels, DANGER, PALETTES } from "../src/draw/theme";
import { LETTERS } from "../src/engine/state";
import { applyFrame } from "../src/net/frame";
import type { Control } from "../src/prefs/bindings";
import { presetPrefs } from "./support/duel";
import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { keysOf, tap, tapKeys } from "./support/keys";
import { drawnColors, drawnRows, letterOf, lockedRows, PLAIN_SPOT, sampleField } from "./support/pixels";
import { Player } from "./support/player";
import { enter, expectPhase, ready } from "./support/visit";
import { recordWords } from "./support/words";

test.use({ viewport: { width: 900, height: 600 }, fullFrameRate: true });

const columnsOfPiece = (rows: string[]) =>
  rows.flatMap((row) => [...row.matchAll(/[a-z]/g)].map((m) => m.index)).sort();

/** Starts a duel with the page in seat 0. */
async function duel(page: Page, { server, newOpponent }, { prefs = {}, settings = {} } = {}) {
  await page.addInitScript((stored) => localStorage.setItem("rowfall.prefs", stored), JSON.stringify(prefs));
  const player = new Player(page);
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, ...settings } });
  await enter(page, room.url, "Ada");
  const rival = await newOpponent(room.code, "<b>Bob</b>");
  rival.ready();
  await ready(page);
  await player.frames.untilPlaying();
  await expectPhase(page, "playing");
  // A fading "GO" has the colour of a falling S. It is gone when all that is drawn is in the top four rows.
  const lowestDrawn = async () => (await drawnRows(page, 0)).findIndex((row) => /[^.]/.test(row));
  await expect.poll(lowestDrawn).toBeGreaterThanOrEqual(player.frames.last.start.rules.height - 4);
  return { room, rival, player, frames: player.frames };
}

/** Taps a key, and returns the own board's colours in the first frame that is drawn after it. */
function frameAfter(page: Page, control: Control): Promise<number[][][]> {
  const [keys, spot] = [keysOf([control]), PLAIN_SPOT].map((value) => JSON.stringify(value));
  return page.evaluate(
    `(${tapKeys})(${keys}).then(() => (${sampleField})(document.querySelector("[data-own]"), ${spot}))`,
  );
}

/** The most that a cell's colour is off from its piece's, over the locked cells of a board. */
function tint(colors: number[][][], rows: string[]): number {
  const offsets = rows.flatMap((row, y) =>
    [...row.matchAll(/[A-Z]/g)].map(({ 0: letter, index: x }) => {
      const plain = channels(PALETTES.usual[LETTERS.indexOf(letter)]);
      return Math.hypot(...plain.map((channel, i) => channel - colors[y][x][i]));
    }),
  );
  expect(offsets).not.toHaveLength(0);
  return Math.max(...offsets);
}

async function countNotes(page: Page) {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
  return () => page.evaluate(() => globalThis.notes);
}

/** The colour at the foot of a seat's garbage meter. */
function meterColor(page: Page, seat: number): Promise<number[]> {
  return page.locator(`[data-seat="${seat}"]`).evaluate((field: HTMLElement) => {
    const cell = field.offsetWidth / Number(field.dataset.columns);
    const [x, y] = [field.offsetLeft - cell * 0.3, field.offsetTop + field.offsetHeight - cell / 2];
    return [...document.querySelector("canvas").getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
  });
}

/** Keeps the page from hearing that a seat's garbage is due, and all frames after that, until the returned call. */
async function holdBackDueGarbage(page: Page, seat: number) {
  const boards = new Map();
  const held = [];
  let holds = true;
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (typeof message === "string" || !holds) return socket.send(message);
      applyFrame(boards, message);
      if (boards.get(seat)?.due) held.push(() => socket.send(message));
      else socket.send(message);
    });
  });
  return () => {
    holds = false;
    for (const send of held) send();
  };
}

test("an attack is called out, and its garbage turns from amber to red", async ({
  page,
  server,
  newOpponent,
}) => {
  const words = await recordWords(page);
  const letGarbageFallDue = await holdBackDueGarbage(page, 1);
  const { player } = await duel(page, { server, newOpponent });
  await player.playUntil((board) => board.sent > 0);
  await expect.poll(words).toMatch(/\|(DOUBLE|TRIPLE|QUAD|SPIN|\d+ COMBO|PERFECT CLEAR)\|/);
  await expect.poll(() => meterColor(page, 1)).toEqual(channels(AMBER));
  letGarbageFallDue();
  await expect.poll(() => meterColor(page, 1)).toEqual(channels(DANGER));
});

test("each player's ping stands by their name", async ({ page, server, newOpponent }) => {
  // On loopback every round trip is alike, which would not show whose is whose.
  await page.routeWebSocket(/\/ws\//, (socket) => {
    socket.connectToServer().onMessage((message) => {
      if (!message.includes('"type":"pings"')) return socket.send(message);
      socket.send(JSON.stringify({ ...JSON.parse(String(message)), ms: [31, 250] }));
    });
  });
  await presetPrefs(page, { showFigures: true });
  const words = await recordWords(page);
  const room = await server.createRoom({ settings: WEIGHTLESS });
  await enter(page, room.url, "Ada");
  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  // Where the pings come after the boards, the two names alone are drawn again.
  await expect.poll(words).toMatch(/\|31 ms\|Ada\|(.*\|)?250 ms\|Ben\|/);
});

test("the canvas and its summaries show what the frames say", async ({
  page,
  server,
  newOpponent,
  newPerson,
}) => {
  const { room, rival, player, frames } = await duel(
    page,
    { server, newOpponent },
    { settings: { width: 8, height: 16 } },
  );
  rival.act("left_wall", "hard", "right_wall", "hard");
  await player.playUntil((board) => board.lines > 0, { well: false });

  const watcher = await newPerson({ viewport: { width: 390, height: 844 }, deviceScaleFactor: 1.5 });
  const watched = new Frames(watcher);
  await watcher.goto(room.watch_url);
  await watched.until(() => watched.boards.get(1)?.pieces === 2);
  for (const viewer of [page, watcher]) {
    for (const seat of [0, 1]) {
      await expect.poll(() => lockedRows(viewer, seat)).toEqual(watched.rows(seat));
    }
  }
  expect(
    await watcher
      .locator(".stage canvas")
      .first()
      .evaluate((canvas) => canvas.width),
  ).toBe(390 * 1.5);
  await expect(page.locator("[data-own]")).toHaveText(
    new RegExp(`^Ada: ${frames.own.lines} lines?, 0 incoming$`),
  );

  await rival.topOut();
  await expect(page.locator('[data-seat="1"]')).toHaveText(/^<b>Bob<\/b>: \d+ lines?, out$/);
  await expect(page.locator(".stage [aria-live]")).toHaveText("<b>Bob</b> is out");
});

test("a key shows in the next frame, and a lock flashes and sounds", async ({
  page,
  server,
  newOpponent,
}) => {
  const notes = await countNotes(page);
  const { frames } = await duel(page, { server, newOpponent });
  // Sound comes on a moment after the first gesture. The moves also bring the whole piece into the field.
  await tap(page, "soft", "soft");
  await expect
    .poll(() =>
      tap(page, "left")
        .then(() => tap(page, "right"))
        .then(notes),
    )
    .toBeGreaterThan(0);
  const before = columnsOfPiece(await drawnRows(page, 0));
  expect(before).toHaveLength(4);
  const moved = (await frameAfter(page, "left")).map((row) => row.map(letterOf).join(""));
  expect(columnsOfPiece(moved)).toEqual(before.map((x) => x - 1));

  const sounded = await notes();
  const colors = await frameAfter(page, "hard");
  await frames.until(() => frames.own.pieces === 1);
  expect(tint(colors, frames.rows(0))).toBeGreaterThan(60);
  await expect.poll(async () => tint(await drawnColors(page, 0), frames.rows(0))).toBeLessThan(10);
  expect(await notes()).toBeGreaterThan(sounded);
});

test("with reduced motion and no volume, a lock is still and silent", async ({
  page,
  server,
  newOpponent,
}) => {
  await page.emulateMedia({ reducedMotion: "reduce" });
  const notes = await countNotes(page);
  const { frames } = await duel(page, { server, newOpponent }, { prefs: { volume: 0 } });
  const colors = await frameAfter(page, "hard");
  await frames.until(() => frames.own.pieces === 1);
  expect(tint(colors, frames.rows(0))).toBeLessThan(10);
  expect(await notes()).toBe(0);
});

test("the colour-blind palette gives each piece a pattern of its own", async ({
  page,
  server,
  newOpponent,
}) => {
  const { rival, frames } = await duel(page, { server, newOpponent }, { prefs: { colorBlind: true } });
  rival.act(...Array(7).fill("hard"));
  await frames.until(() => frames.boards.get(1).pieces === 7);
  const rows = frames.rows(1);
  await expect.poll(() => lockedRows(page, 1)).toEqual(rows);

  const spots = [0.33, 0.49, 0.65].flatMap((down) => [0.33, 0.49, 0.65].map((across) => [across, down]));
  const kindsOfPattern = async () => {
    const samples = await Promise.all(spots.map((spot) => drawnColors(page, 1, spot)));
    const patterns = [..."IJLOSTZ"].map((letter) => {
      const y = rows.findIndex((row) => row.includes(letter));
      const plain = Math.hypot(...channels(PALETTES.colorBlind[LETTERS.indexOf(letter)]));
      return samples.map((colors) => Math.hypot(...colors[y][rows[y].indexOf(letter)]) < plain * 0.55).join();
    });
    return new Set(patterns.filter((pattern) => pattern.includes("true"))).size;
  };
  await expect.poll(kindsOfPattern).toBe(7);
});
