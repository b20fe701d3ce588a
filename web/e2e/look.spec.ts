import type { Page } from "@playwright/test";
import { ACCENT, channels, RIVAL, WELL } from "../src/draw/theme";
import { playAgainst } from "./support/against";
import { pinPings } from "./support/devices";
import { expect, test } from "./support/fixtures";
import { button, closeDialog } from "./support/hosting";
import { shot } from "./support/inspect";
import { tap } from "./support/keys";
import { speakPseudo } from "./support/languages";
import { drawnColors } from "./support/pixels";
import { recordWords } from "./support/words";

test.use({
  viewport: process.env.ROWFALL_SHOTS ? { width: 1280, height: 800 } : { width: 900, height: 600 },
});

const section = (page: Page, name: string) => page.getByRole("radio", { name, exact: true }).check();
const slider = (page: Page, name: string) => page.getByRole("slider", { name, exact: true });

/** Returns all that has been written on a canvas so far. */
async function allWords(page: Page) {
  const written = await recordWords(page);
  let words = "";
  return async () => (words += await written());
}

/** The colour just right of a seat's field. */
function frameColor(page: Page, seat: number) {
  return page.locator(`[data-seat="${seat}"]`).evaluate((field: HTMLElement) => {
    const [x, y] = [field.offsetLeft + field.offsetWidth, field.offsetTop + field.offsetHeight / 2];
    const canvas = field.closest(".stage").querySelector("canvas");
    return [...canvas.getContext("2d").getImageData(x, y, 1, 1).data.slice(0, 3)];
  });
}

test("a newcomer knows their side, and sees no jargon until they ask for figures", async ({
  page,
  server,
  newOpponent,
}) => {
  const words = await allWords(page);
  await pinPings(page);
  await playAgainst(page, { server, newOpponent });
  await expect.poll(words).toContain("|YOU|Ada|");
  await expect.poll(() => frameColor(page, 0)).toEqual(channels(ACCENT));
  await expect.poll(() => frameColor(page, 1)).toEqual(channels(RIVAL));
  expect(await words()).not.toMatch(/YOU\|Ben|PPS|APM/);

  await button(page, "Settings").click();
  await section(page, "Figures");
  await page.getByLabel("Show figures").check();
  await expect.poll(words).toMatch(/\|PPS\|.*\|APM\|/);
});

for (const names of [
  ["Magnificent Hippopotamus", "Adventurous Caterpillar"],
  ["すばしっこいカピバラさん", "勇敢的小熊猫和好朋友们"],
]) {
  test(`on a small phone with longer words, nothing is cut from ${names[0]}`, async ({
    page,
    server,
    newOpponent,
  }) => {
    await page.setViewportSize({ width: 360, height: 640 });
    await playAgainst(page, { server, newOpponent }, { names, prefs: { showFigures: true } });
    await speakPseudo(page);
    await page.reload();
    const painted = () => page.evaluate(() => [...globalThis.painted].join("").replaceAll(" ", ""));
    for (const name of names) await expect.poll(painted).toContain(name.replaceAll(" ", ""));
    expect(await painted()).not.toContain("…");
    await shot(page, `look-phone-${names[0].length}`);
  });
}

for (const [when, prefs, shakes] of [
  ["shakes the board", {}, true],
  ["is still with reduced motion", { reducedMotion: "on" }, false],
  ["is still with effects off", { effects: 0 }, false],
] as const) {
  test(`a big attack is called out large, and ${when}`, async ({ page, server, newOpponent }) => {
    await page.addInitScript(() => {
      const { fillText, translate } = CanvasRenderingContext2D.prototype;
      Object.assign(globalThis, { shaken: false, spikeSize: 0 });
      CanvasRenderingContext2D.prototype.translate = function (x, y) {
        globalThis.shaken ||= this.canvas.isConnected && x !== 0 && Math.abs(x) < 20;
        translate.call(this, x, y);
      };
      CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        if (/^\+\d+$/.test(text) && Number(text) >= 4)
          globalThis.spikeSize = Number(/(\d+)px/.exec(this.font)[1]);
        fillText.call(this, text, x, y);
      };
    });
    const { player } = await playAgainst(page, { server, newOpponent }, { prefs });
    await player.playUntil((board) => board.last?.attack >= 4, { least: 4 });
    await shot(page, `look-big-${when}`);
    const cell = (await page.locator("[data-own]").boundingBox()).width / 10;
    await expect.poll(() => page.evaluate(() => globalThis.spikeSize)).toBeGreaterThan(2 * cell);
    await expect.poll(() => page.evaluate(() => globalThis.shaken)).toBe(shakes);
  });
}

test("skins, the ghost and the grid change the board at once", async ({ page, server, newOpponent }) => {
  const { rival, player } = await playAgainst(page, { server, newOpponent });
  await button(page, "Settings").click();
  await section(page, "Look");
  await slider(page, "Effects").fill("0");
  const floor = async (seat: number, spot: number[]) => {
    await page.evaluate(
      () => new Promise((drawn) => requestAnimationFrame(() => requestAnimationFrame(drawn))),
    );
    return (await drawnColors(page, seat, spot))[0];
  };
  const blank = Array(10).fill(channels(WELL));
  for (const [name, spot] of [
    ["Ghost", [0.5, 0.02]],
    ["Grid", [0.99, 0.5]],
  ] as const) {
    expect(await floor(1, spot)).not.toEqual(blank);
    await slider(page, name).fill("0");
    await expect.poll(() => floor(1, spot)).toEqual(blank);
  }

  rival.act("hard");
  await player.frames.until(() => player.frames.boards.get(1).pieces === 1);
  const [cells, samples] = [new Set(), new Set()];
  for (const skin of ["Gloss", "Flat", "Neon"]) {
    await section(page, skin);
    cells.add(`${await floor(1, [0.5, 0.3])}`);
    samples.add(await page.locator(".pref-skins :checked + canvas").evaluate((canvas) => canvas.toDataURL()));
  }
  expect([cells.size, samples.size]).toEqual([3, 3]);
  await shot(page, "look-settings");
});

test("moves, clears and alerts each have a volume", async ({ page, server, newOpponent }) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
  const notes = () => page.evaluate(() => globalThis.notes);
  const prefs = { moveVolume: 0, alertVolume: 0 };
  const { player } = await playAgainst(page, { server, newOpponent }, { prefs });
  await player.playUntil((board) => board.pieces > 0);
  expect(await notes()).toBe(0);
  await player.playUntil((board) => board.lines > 0, { well: false });
  await expect.poll(notes).toBeGreaterThan(0);

  await button(page, "Settings").click();
  await section(page, "Sound");
  await slider(page, "Moves and drops").fill("1");
  await closeDialog(page);
  const before = await notes();
  await tap(page, "left");
  await expect.poll(notes).toBeGreaterThan(before);
});
