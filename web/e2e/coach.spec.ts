import type { Page } from "@playwright/test";
import { test } from "./support/duel";
import { expect } from "./support/fixtures";
import { playDuel } from "./support/history";
import { button } from "./support/hosting";
import { expectAccessible, shotAtBothSizes } from "./support/inspect";
import { tap } from "./support/keys";
import { drawnRows, lockedCells, lockedRows } from "./support/pixels";

async function follow(page: Page, name: string): Promise<Page> {
  const opened = page.context().waitForEvent("page");
  await page.getByRole("link", { name }).click();
  return opened;
}

async function linkOf(page: Page): Promise<string> {
  await button(page, "Share").click();
  const link = new URL(await page.getByLabel("Link", { exact: true }).inputValue());
  await page.keyboard.press("Escape");
  return link.pathname + link.hash;
}

test("a player loses a duel, retries a mistake, undoes it and passes the position on", async ({
  page,
  duel,
  newPerson,
  server,
}) => {
  await duel.start();
  for (let pieces = 0; !duel.board().end; pieces++) {
    await tap(page, "hard");
    await duel.expect({ pieces: pieces + 1 });
  }
  const { pieces } = duel.board();
  await button(page, "Show figures").click();
  await expect(page.getByRole("link", { name: "Ask the coach" })).toBeVisible();
  await shotAtBothSizes(page, "result-with-coach");

  const viewer = await follow(page, "Ask the coach");
  const coach = viewer.getByRole("region", { name: "Coach" });
  const number = async () => Number(/Piece (\d+)/.exec(await coach.innerText())[1]);
  await expect(coach).toContainText(/(Mistake|Blunder) \w.*\./);
  await expect(coach).toContainText(`in ${pieces} pieces`);
  const first = await number();
  await button(viewer, "Next mistake").click();
  await expect.poll(number).toBeGreaterThan(first);
  await button(viewer, "Previous mistake").click();
  await expect.poll(number).toBe(first);
  await button(viewer, "Next mistake").click();
  await expect.poll(number).toBeGreaterThan(first);
  const locked = (await number()) - 1;
  await expect.poll(() => lockedCells(viewer)).toBe(4 * locked);
  await expect(viewer.locator(".outlines .better")).toBeVisible();
  expect(await viewer.locator(".mistake-marks i").count()).toBeGreaterThan(1);
  await expectAccessible(viewer);
  await shotAtBothSizes(viewer, "coach");
  await expect.poll(() => lockedCells(viewer)).toBe(4 * locked);
  const stack = await lockedRows(viewer, 0);

  await button(viewer, "Retry").click();
  await expect(viewer.getByText("Find a better place.")).toBeVisible();
  await expect.poll(() => lockedRows(viewer, 0)).toEqual(stack);
  await expect(viewer.locator(".outlines .better")).toHaveCount(0);
  await button(viewer, "Show me").click();
  await expect(viewer.locator(".outlines .better")).toBeVisible();
  await shotAtBothSizes(viewer, "coach-retry");
  await tap(viewer, "hard");
  await expect(viewer.getByText("As in the round.")).toBeVisible();
  await expect.poll(() => lockedCells(viewer)).toBe(4 * locked + 4);
  await button(viewer, "Undo").click();
  await expect.poll(() => lockedRows(viewer, 0)).toEqual(stack);

  const link = await linkOf(viewer);
  const friend = await newPerson();
  await friend.goto(server.url + link);
  await expect(friend.locator("[data-own]")).toBeVisible();
  await expect.poll(() => drawnRows(friend, 0)).toEqual(await drawnRows(viewer, 0));
  expect(await linkOf(friend)).toBe(link);

  await viewer.goBack();
  await expect.poll(number).toBe(locked + 1);

  const practice = await follow(page, "Play from here");
  await expect(practice.locator("[data-own]")).toBeVisible();
  expect(await linkOf(practice)).toContain(`pieces=${pieces - 1}&`);
  await button(practice, "Undo").click();
  expect(await linkOf(practice)).toContain(`pieces=${pieces - 2}&`);
});

test("any moment of a replay can be played on, with its incoming garbage", async ({ page, server }) => {
  const { result, loser } = await playDuel(server, ["Ada", "Ben"]);
  const { seat } = result.standings.find(({ id }) => id === loser.id);
  const script = await (await page.request.get(`/api/v1/rounds/${result.round}/playback`)).json();
  const [batch] = script.games.find((game) => game.seat === seat).garbage[0].add;
  await page.goto(`/replay/${result.round}?seat=${seat}&t=${((batch.ready - 5) / 60).toFixed(2)}`);
  const summary = page.locator(`[data-seat="${seat}"]`);
  await expect(summary).toContainText(/[1-9]\d* incoming/);
  const [incoming] = /\d+ incoming/.exec(await summary.textContent());
  const stack = await lockedRows(page, seat);

  await button(page, "Play from here").click();
  await expect(page.locator("[data-own]")).toContainText(incoming);
  await expect.poll(() => lockedRows(page, 0)).toEqual(stack);
  await button(page, "Back to the replay").click();
  await expect(summary).toContainText(incoming);
});
