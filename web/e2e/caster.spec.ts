import type { Page } from "@playwright/test";
import { TICK_RATE } from "../src/engine/state";
import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { fieldOf } from "./support/hosting";
import { expectAccessible, shot } from "./support/inspect";
import { lockedCells } from "./support/pixels";
import { expectPhase } from "./support/visit";
import { recordTexts } from "./support/words";

/** The opacity of the page at a point, from 0 to 255, as a capture of it would have it. */
async function opacityAt(page: Page, x: number, y: number) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 }, omitBackground: true });
  return page.evaluate(
    async (bytes) => {
      const context = new OffscreenCanvas(1, 1).getContext("2d");
      context.drawImage(await createImageBitmap(new Blob([new Uint8Array(bytes)])), 0, 0);
      return context.getImageData(0, 0, 1, 1).data[3];
    },
    [...png],
  );
}

/** The seat that is drawn larger than every other, if one is. */
const largestSeat = (page: Page) =>
  page.locator(".stage [data-seat]").evaluateAll((fields) => {
    const [first, second] = fields.sort((a, b) => b.clientHeight - a.clientHeight);
    return first?.clientHeight > (second?.clientHeight ?? 0) ? first.dataset.seat : "none";
  });

test("the caster view is transparent, has no controls and keeps its sides", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
  const ada = await newOpponent(room.code, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  await page.goto(`${room.watch_url}?caster`);
  await expect(page.getByRole("heading")).toHaveText("Ada vs Ben");
  ada.ready();
  ben.ready();
  await expectPhase(page, "playing");
  const sides = [await fieldOf(page, 0), await fieldOf(page, 1)];
  expect(sides[0].x).toBeLessThan(sides[1].x);

  const headings = await recordTexts(page, "h1");
  await ada.topOut();
  await expect.poll(headings).toContain("Ben wins the round");
  await shot(page, "caster-result");
  for (const player of [ada, ben]) {
    await player.next("start", ({ number }) => number === 2);
    await player.untilPlaying();
    player.act("left_wall", "hard", "right_wall", "hard", "cw", "hard", "hold");
  }
  await expect.poll(() => lockedCells(page, 1)).toBe(12);
  expect([await fieldOf(page, 0), await fieldOf(page, 1)]).toEqual(sides);
  await expect(page.locator("button, a, input, select")).toHaveCount(0);
  expect(await page.content()).not.toContain(room.code);
  expect(await opacityAt(page, 2, 450)).toBe(0);
  expect(await opacityAt(page, sides[0].x + 10, sides[0].y + sides[0].height / 2)).toBeGreaterThan(128);
  await shot(page, "caster");

  await ada.topOut();
  const card = page.getByRole("region", { name: "Winner" });
  await expect(card.getByRole("heading")).toHaveText("Ben wins");
  await expect(card.getByRole("listitem")).toHaveText(["Ada 0", "Ben 2", /^Round 1 Ben/, /^Round 2 Ben/]);
  expect(await opacityAt(page, 2, 450)).toBe(0);
  await expectAccessible(page);
  await shot(page, "caster-winner");
});

test("a watcher picks the grid or one of a hundred players", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 100 } });
  const host = await newOpponent(room.code, "Ada", { host_key: room.host_key });
  host.send({ type: "add_bot", level: 1, count: 99 });
  host.send({ type: "start_now" });
  await page.goto(room.watch_url);
  await expectPhase(page, "playing");
  const picker = page.getByLabel("Follow a player");
  await expect(page.getByRole("radio", { name: "Grid" })).toBeChecked();
  await shot(page, "watch-grid");

  await picker.selectOption({ label: "Pebble 57" });
  await expect.poll(() => largestSeat(page)).toBe("57");
  await shot(page, "watch-follow");
  await picker.selectOption({ label: "Ada" });
  await picker.blur();
  await page.keyboard.press("ArrowLeft");
  await expect.poll(() => largestSeat(page)).toBe("99");
  await page.keyboard.press("ArrowRight");
  await page.keyboard.press("ArrowRight");
  await expect(picker).toHaveValue("1");

  await page.getByRole("radio", { name: "Grid" }).check();
  await expect(page.locator(".stage")).toHaveAttribute("data-view", "grid");
});

test("following the leader moves on when they are out", async ({ server, newOpponent, newPerson }) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 3 } });
  const players = [];
  for (const name of ["Ada", "Ben", "Cy"]) players.push(await newOpponent(room.code, name));
  const page = await newPerson(PHONE);
  await page.goto(room.watch_url);
  for (const player of players) player.ready();
  await expectPhase(page, "playing");
  await page.getByRole("radio", { name: "Leader" }).check();
  await expect(page.locator(".stage")).toHaveAttribute("data-view", "follow");
  await shot(page, "watch-phone");
  await expectAccessible(page);

  await expect.poll(() => largestSeat(page)).toMatch(/\d/);
  const leader = await largestSeat(page);
  await players[leader].topOut();
  await expect.poll(() => largestSeat(page)).toMatch(new RegExp(`^(?!${leader})\\d$`));
  await expect(page.getByRole("radio", { name: "Leader" })).toBeChecked();
});

test("a delayed watcher sees the round, the chat and the result late", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, spectator_delay: 2 } });
  const frames = new Frames(page);
  await page.goto(room.watch_url);
  await expect(page.getByText("Delayed by 2 s")).toBeVisible();
  const ada = await newOpponent(room.code, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ada.ready();
  ben.ready();
  await ada.untilPlaying();

  const before = await ada.clock();
  ada.send({ type: "chat", text: "gg" });
  await ada.topOut();
  await frames.until(() => frames.last.chat || frames.last.result);
  expect((await ada.clock()) - before).toBeGreaterThanOrEqual(2 * TICK_RATE);
  await expect(page.getByRole("log")).toHaveText("Ada gg");
  await expect(page.getByRole("heading", { name: "Ben wins" })).toBeVisible();
  await expect(page.getByLabel("Message", { exact: true })).toHaveCount(0);
  await shot(page, "watch-delayed");
});
