import type { Page } from "@playwright/test";
import { operate, post } from "./support/company";
import { touchScreen } from "./support/devices";
import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { button } from "./support/hosting";
import { DESKTOP, SMALL_PHONE } from "./support/layout";
import { Player } from "./support/player";
import { enter, expectPhase, ready } from "./support/visit";
import { recordTexts } from "./support/words";

test.use({ viewport: DESKTOP });

const JARGON = /\b(PPS|APM|VS|B2B|Referee|Spike|finesse|ms)\b|Pieces\/s|Attack\//;

const items = (page: Page, name: string) => page.getByRole("list", { name }).getByRole("listitem");
const tip = (page: Page) => page.getByRole("region", { name: "Coach’s tip" });

test("a duel opens with both names and its target, and ends in a verdict, its rounds and Rematch", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2, countdown: 2 } });
  const ben = await newOpponent(room.code, "Ben");
  await enter(page, room.url, "Ada");
  const intros = await recordTexts(page, ".duel-intro");
  const coveredPlay = await recordTexts(page, "[data-phase=playing] .duel-intro");
  const everything = await recordTexts(page, ".room :is(p, button, a, th, h1)");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  expect(await intros()).toEqual(["Ada You Ben Opponent First to 2"]);
  const tally = page.getByRole("region", { name: "Score" });
  await expect(tally).toHaveText("Ada 0 Ben 0 First to 2");
  await ben.topOut();
  await expect(tally).toHaveText("Ada 1 Ben 0 First to 2");
  await ben.next("start", ({ number }) => number === 2);
  await ben.topOut();

  await expect(page.getByRole("heading", { name: "You win", exact: true })).toBeVisible();
  await expect(items(page, "Match score")).toHaveText(["Ada 2", "Ben 0"]);
  await expect(items(page, "Rounds")).toHaveText([/^Round 1 Ada/, /^Round 2 Ada/]);
  const parts = [page.locator(".finale-band"), items(page, "Rounds").first(), button(page, /^Rematch/)];
  const [band, rounds, rematch] = await Promise.all(parts.map((part) => part.boundingBox()));
  expect(band.width).toBe(DESKTOP.width);
  expect(band.y).toBeLessThan(rounds.y);
  expect(rounds.y).toBeLessThan(rematch.y);
  await expect(tip(page)).toHaveCount(0);
  expect(await coveredPlay()).toEqual([]);
  expect((await everything()).filter((text) => JARGON.test(text))).toEqual([]);

  await button(page, "Show figures").click();
  await expect(page.getByRole("table")).toContainText("Pieces/s");
  await page.reload();
  await expect(page.getByRole("table")).toContainText("Pieces/s");
  await expect(items(page, "Rounds")).toHaveText([/^Round 1 Ada/, /^Round 2 Ada/]);
  await button(page, "Hide figures").click();
  await expect(page.getByRole("table")).toHaveCount(0);
});

test("a loser gets the coach's tip on that round, and a way to its moment", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  const ada = new Player(page);
  await enter(page, room.url, "Ada");
  (await newOpponent(room.code, "Ben")).ready();
  await ready(page);
  await ada.topOut();
  await expect(page.getByText("Defeat")).toBeVisible();
  await expect(tip(page).getByRole("img", { name: "Your stack at that moment" })).toBeVisible();
  await expect(tip(page).locator("a, button")).toHaveText(["Go to that moment"]);
  await expect(page.getByRole("table")).toHaveCount(0);

  const analysis = `${server.url}/api/v1/rounds/${ada.frames.last.result.round}/analysis?seat=0`;
  const { pieces } = await (await fetch(analysis)).json();
  const href = await tip(page).getByRole("link").getAttribute("href");
  const tick = Math.round(60 * Number(new URL(href, server.url).searchParams.get("t")));
  const index = pieces.findLastIndex((piece) => piece.tick === tick);
  const alike = pieces.filter(({ reason }) => reason === pieces[index].reason).length;
  await expect(tip(page)).toContainText(alike === 1 ? "It happened once" : `It happened ${alike} times`);
  await page.goto(href);
  await expect(page.getByRole("region", { name: "Coach" })).toContainText(`Piece ${index + 1} ·`);
  await expect(button(page, "Retry")).toBeVisible();
});

test("without the coach a loser still gets a tip, and can take on an easier bot", async ({
  page,
  server,
}) => {
  await page.route("**/analysis?*", (route) => route.abort());
  const room = await server.createRoom({ settings: WEIGHTLESS });
  const ada = new Player(page);
  await enter(page, room.host_url, "Ada");
  await button(page, "Add a bot").click();
  await ready(page);
  await ada.topOut();
  await expect(tip(page)).toContainText("Fill a row from wall to wall");
  const { round } = ada.frames.last.start;
  await button(page, "Try an easier bot").click();
  await ada.frames.until(() => ada.frames.last.start.round !== round);
  expect(ada.frames.last.start.players).toMatchObject([{ name: "Ada" }, { bot: 1 }]);

  await ada.topOut();
  await expect(tip(page).locator("a, button")).toHaveText(["Practise at your own pace"]);
});

test.describe("on a server for members", () => {
  test.use({ flags: ["--access=members"] });

  test("a watch link is whole, and leads nowhere else", async ({ page, server, newOpponent, newPerson }) => {
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
    const caster = await newPerson();
    await page.goto(room.watch_url);
    await caster.goto(`${room.watch_url}?caster`);
    for (const screen of [page, caster]) await expectPhase(screen, "lobby");
    const complaints = await recordTexts(page, ".toasts p, .error");
    const { key: invite } = await operate(server, "invites", {});
    const member = async (name: string) => {
      const { token } = await post(server, undefined, "guests");
      await post(server, token, "me/membership", { invite });
      return newOpponent(room.code, name, { token });
    };
    const [ada, ben] = [await member("Ada"), await member("Ben")];
    ada.ready();
    ben.ready();
    for (const number of [1, 2]) {
      await ben.next("start", (start) => start.number === number);
      await ben.topOut();
    }

    for (const screen of [page, caster]) {
      await expect(screen.getByRole("heading", { name: "Ada wins", exact: true })).toBeVisible();
      await expect(items(screen, "Match score")).toHaveText(["Ada 2", "Ben 0"]);
      await expect(items(screen, "Rounds")).toHaveText([/^Round 1 Ada/, /^Round 2 Ada/]);
      await expect(screen.getByRole("link")).toHaveCount(0);
    }
    await button(page, "Show figures").click();
    await expect(page.getByRole("row", { name: /^1 Ada/ })).toBeVisible();
    await button(page, "Back to the lobby").click();
    await expect(page.getByText("Ada won the last match.")).toBeVisible();
    await expect(page.getByRole("link")).toHaveCount(0);
    await expect(button(page, "Warm up")).toHaveCount(0);
    expect(await complaints()).toEqual([]);
  });
});

test("a free-for-all ends on a podium, with the player's own place", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 3 } });
  const ada = new Player(page);
  await enter(page, room.url, "Ada");
  const [ben, cleo] = [await newOpponent(room.code, "Ben"), await newOpponent(room.code, "Cleo")];
  ben.ready();
  cleo.ready();
  await ready(page);
  await ada.topOut();
  await ben.topOut();
  await expect(page.getByText("3rd place")).toBeVisible();
  await expect(items(page, "Places")).toHaveText(["Cleo 1st", "Ben 2nd", "Ada 3rd"]);
});

test("a finger that is still playing does not press Rematch, with reduced motion too", async ({
  server,
  newOpponent,
  newPerson,
}) => {
  const page = await newPerson({ ...SMALL_PHONE, reducedMotion: "reduce" });
  const room = await server.createRoom({ settings: WEIGHTLESS });
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  // A clock that runs may pass any time that is named for its pause.
  const now = Date.now();
  await page.clock.setFixedTime(now);
  await page.clock.pauseAt(now);
  await ben.topOut();

  const rematch = button(page, /^Rematch/);
  const finger = await touchScreen(page);
  await rematch.waitFor();
  await page.evaluate(() =>
    addEventListener("click", ({ target }) => (globalThis.pressed ||= target.closest("button"))),
  );
  for (let tap = 0; tap < 5; tap++) {
    await page.clock.runFor(400);
    const { x, y, width, height } = await rematch.boundingBox();
    await finger.stroke({ x: x + width / 2, y: y + height / 2 });
  }
  // The whole lull passes in real time. After less, the browser takes the next tap for the second of a double.
  await page.clock.resume();
  await expect(page.locator(".finale")).toHaveAttribute("data-guarded", "false");
  expect(await page.evaluate(() => !!globalThis.pressed)).toBe(false);

  await rematch.tap();
  await expect(button(page, /^Not ready/)).toBeVisible();
});
