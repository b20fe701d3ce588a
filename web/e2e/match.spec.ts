import { randomUUID } from "node:crypto";
import { copyFileSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import type { Page } from "@playwright/test";
import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { signIn } from "./support/history";
import { button, copiedPath } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot, shotAtBothSizes } from "./support/inspect";
import { Player } from "./support/player";
import { Server } from "./support/server";
import { enter, expectPhase, ready } from "./support/visit";

test.use(SMALL_WINDOW);

const FIRST_RELEASE = join(import.meta.dirname, "../../cmd/rowfall/testdata/format1");

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const link = (page: Page, name: string) => page.getByRole("link", { name, exact: true });
const items = (page: Page, name: string) =>
  page.getByRole("list", { name, exact: true }).getByRole("listitem");

async function openInNewTab(page: Page, name: string) {
  const [tab] = await Promise.all([page.context().waitForEvent("page"), link(page, name).click()]);
  return tab;
}

async function expectToFitPhone(page: Page) {
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
}

test.describe(() => {
  test.use({ restartable: true });

  test("a first-to-2 has a page, which outlasts a crash and its room", async ({
    page,
    server,
    newPerson,
  }) => {
    const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
    const phone = await newPerson(PHONE);
    const [ada, ben] = [new Player(page), new Player(phone)];
    await enter(page, room.url, "Ada");
    await enter(phone, room.url, "Ben");
    await ready(page);
    await ready(phone);
    for (const [i, loser] of [ben, ada, ben].entries()) {
      await loser.frames.until(() => loser.frames.last.start?.number === i + 1);
      await loser.topOut();
    }
    await expect(heading(page)).toHaveText("You win");
    await expect(link(phone, "Match summary")).toBeVisible();
    await shotAtBothSizes(page, "match-result");

    const tab = await openInNewTab(page, "Match summary");
    await expect(items(tab, "Score")).toHaveText(["Ada You 2", "Ben 1"]);
    const path = await copiedPath(tab, "Copy the link");
    expect(server.url + path).toBe(tab.url());

    const get = async (route: string) => (await fetch(`${server.url}/api/v1/${route}`)).json();
    const { rounds: ids } = await get(`matches/${ada.frames.last.room.match}`);
    const rounds = await Promise.all(ids.map((id) => get(`rounds/${id}`)));
    const bens = rounds.map(({ standings }) => standings.find(({ name }) => name === "Ben"));
    const speed = (games) => {
      const total = (figure) => games.reduce((sum, game) => sum + game[figure], 0);
      return ((total("pieces") * 60) / total("ticks")).toFixed(2);
    };

    async function expectTheMatch(shown: Page) {
      await expect(heading(shown)).toHaveText("Ada wins");
      await expect(shown.getByText("Played to the end, in 3 rounds.")).toBeVisible();
      await expect(items(shown, "Score")).toHaveText([/^Ada\s+(You )?2 $/, "Ben 1"]);
      await expect(items(shown, "Rounds")).toHaveText([/Ada wins · 1–0/, /Ben wins · 1–1/, /Ada wins · 2–1/]);
      const asks = button(shown, "Show figures");
      if (await asks.isVisible()) await asks.click();
      const bensRows = shown.locator("tr", { has: link(shown, "Ben") });
      await expect(bensRows.locator('[data-heading="Pieces/s"]')).toHaveText([
        speed(bens),
        ...bens.map((game) => speed([game])),
      ]);
    }
    await expectTheMatch(tab);

    await button(page, "Back to the lobby").click();
    await expect(button(page, "Stand up")).toBeVisible();
    await expect(link(page, "Match summary")).toHaveAttribute("href", path.slice(1));
    await shot(page, "match-lobby");

    await server.stop("SIGKILL");
    await expect(page.getByText("Reconnecting by itself")).toBeVisible();
    await server.start();
    await expect(page.getByText("Reconnecting by itself")).toBeHidden();
    await server.closeRoom(room.code);
    await expect(heading(page)).toHaveText("The room has closed");
    expect((await fetch(`${server.url}/api/v1/rooms/${room.code}`)).status).toBe(404);

    await tab.reload();
    await expectTheMatch(tab);
    await shotAtBothSizes(tab, "match");
    await expectAccessible(tab);

    const visitor = await newPerson(PHONE);
    await visitor.goto(server.url + path);
    await expectTheMatch(visitor);
    await expect(visitor.getByText("You", { exact: true })).toHaveCount(0);
    await expectToFitPhone(visitor);

    await link(visitor, "Replay: Round 2").click();
    await expect(visitor).toHaveURL(`${server.url}/replay/${ids[1]}`);
    await expect(link(visitor, "Match summary")).toBeVisible();
    await shot(visitor, "phone-match-replay");
    await link(visitor, "Match summary").click();
    await expect(visitor).toHaveURL(server.url + path);

    await link(tab, "Ada").first().click();
    await expect(items(tab, "Matches")).toHaveText([/^Wonvs Ben.*2–1$/]);
    await expect(items(tab, "Rounds")).toHaveCount(3);
    await shotAtBothSizes(tab, "match-profile");
    await expectAccessible(tab);
    await link(tab, "vs Ben").click();
    await expect(tab).toHaveURL(server.url + path);
  });
});

test("a rated match shows what it did to both ratings", async ({ page, server, newOpponent, newPerson }) => {
  await page.goto("/quick");
  const search = await newOpponent("quick", "Ben");
  const { code, seat_key } = await search.next("matched");
  const { token } = search.last.welcome;
  const ben = await newOpponent(code, "Ben", { seat_key, token });
  await ben.topOut();
  await ben.next("start", ({ number }) => number === 2);
  await ben.topOut();
  await expect(page.getByRole("status").filter({ hasText: "Your rating" })).toHaveText(/\d{4}/);
  await shotAtBothSizes(page, "match-rated-result");

  const headers = { Authorization: `Bearer ${token}` };
  const { rating } = await (await fetch(`${server.url}/api/v1/me`, { headers })).json();
  const loss = `−${-Math.round(rating.change)}`;
  const tab = await openInNewTab(page, "Match summary");
  await expect(items(tab, "Score").filter({ hasText: "You" })).toHaveText(/You 2 Rating 1650 \+150$/);
  await expect(items(tab, "Score").filter({ has: link(tab, "Ben") })).toHaveText(
    `Ben 0 Rating ${Math.round(rating.rating)} ${loss}`,
  );
  await shotAtBothSizes(tab, "match-rated");
  await expectAccessible(tab);

  const phone = await newPerson(PHONE);
  await phone.goto(`${server.url}/p/${ben.last.welcome.id}`);
  await expect(items(phone, "Matches")).toHaveText([new RegExp(`^Lost.*Rated ${loss}.*0–2$`)]);
  await expectToFitPhone(phone);
  await shotAtBothSizes(phone, "match-rated-profile");
});

test("a forfeit says so, also once the loser has deleted their data", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 3 } });
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "<b>Ben</b>");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  ben.leave();

  const tab = await openInNewTab(page, "Match summary");
  await expect(heading(tab)).toHaveText("Ada wins");
  await expect(tab.getByText("Won by forfeit: the other side left.")).toBeVisible();
  await expect(items(tab, "Score").last()).toHaveText("<b>Ben</b> 0");

  const headers = { Authorization: `Bearer ${ben.last.welcome.token}` };
  expect((await fetch(`${server.url}/api/v1/me`, { method: "DELETE", headers })).status).toBe(204);
  await tab.reload();
  await expect(items(tab, "Score").last()).toHaveText("Deleted player 0");
  await expect(items(tab, "Rounds")).toHaveText([/Deleted player\s+Left/]);
  await expect(link(tab, "Deleted player")).toHaveCount(0);
  await shotAtBothSizes(tab, "match-forfeit");
});

test("an awarded match says so, and its page follows the host's correction", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
  const host = await newOpponent(room.code, "Ada", { host_key: room.host_key });
  const ben = await newOpponent(room.code, "Ben");
  host.ready();
  ben.ready();
  await ben.topOut();
  await host.next("result");
  host.send({ type: "set_score", seat: 1, wins: 2 });
  const { match } = await host.next("room", (room) => !!room.match);

  await page.goto(`/m/${match}`);
  await expect(heading(page)).toHaveText("Ben wins");
  await expect(page.getByText("Awarded by the host")).toBeVisible();
  await expect(items(page, "Score")).toHaveText(["Ada 1", "Ben 2"]);
  await expect(items(page, "Rounds")).toHaveText([/Ada wins · 1–0/]);
  await shotAtBothSizes(page, "match-awarded");

  host.send({ type: "set_score", seat: 1, wins: 0 });
  const stored = async () => (await fetch(`${server.url}/api/v1/matches/${match}`)).json();
  await expect.poll(stored).toMatchObject({ ending: "reopened" });
  await page.reload();
  await expect(heading(page)).toHaveText("Result taken back");
  await expect(items(page, "Score")).toHaveText(["Ada 1", "Ben 0"]);
  await shotAtBothSizes(page, "match-reopened");
});

/** Plays a match of one round without browsers, which the first to join wins, and returns its id. */
async function playCrowded({ server, newOpponent }, names: string[], settings: object = {}) {
  const { code } = await server.createRoom({ settings: { ...WEIGHTLESS, seats: names.length, ...settings } });
  const players = [];
  for (const name of names) players.push(await newOpponent(code, name));
  for (const player of players) player.ready();
  await players[0].untilPlaying();
  const { start } = players[0].last;
  const { team } = start.players[0];
  for (const { seat, ...rival } of start.players.slice(1)) {
    if (!team || rival.team !== team) await players[seat].topOut();
  }
  return (await players[0].next("room", (room) => !!room.match)).match;
}

test("a match of many shows its top, and everybody on request", async ({ page, server, newOpponent }) => {
  const names = ["Ada", "W".repeat(16), ..."Ben Cleo Di Eve Finn Gus Hana Ivo Jo Kai".split(" ")];
  await page.goto(`/m/${await playCrowded({ server, newOpponent }, names)}`);
  await expect(heading(page)).toHaveText("Ada wins");
  await expect(items(page, "Score")).toHaveText(["Ada 1"]);
  const listed = page.getByRole("table").getByRole("link");
  await expect(listed).toHaveCount(5);
  await expect(listed.first()).toHaveText("Ada");
  await shotAtBothSizes(page, "match-many");

  await button(page, "Show all 12 players").click();
  await expect(listed).toHaveCount(12);
  expect((await listed.allTextContents()).sort()).toEqual(names.toSorted());
  await shotAtBothSizes(page, "match-many-all");
  await page.setViewportSize(PHONE.viewport);
  await expectToFitPhone(page);
});

test("a match of teams is scored by team", async ({ page, server, newOpponent }) => {
  const match = await playCrowded({ server, newOpponent }, ["Ada", "Ben", "Cleo", "Di"], { teams: 2 });
  await page.goto(`/m/${match}`);
  await expect(heading(page)).toHaveText("Team 1 wins");
  await expect(items(page, "Score")).toHaveText([/^Team 1 1 Ada\s*Cleo/, /^Team 2 0 Ben\s*Di/]);
  await shotAtBothSizes(page, "match-teams");
});

test("the lobby leads to a match that was stopped", async ({ page, server, newOpponent, newPerson }) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
  const phone = await newPerson(PHONE);
  const host = await newOpponent(room.code, "Ben", { host_key: room.host_key });
  await enter(phone, room.url, "Ada");
  host.ready();
  await ready(phone);
  await expectPhase(phone, "playing");
  host.send({ type: "end_match" });

  const summary = link(phone, "Summary of the last match");
  await page.goto(await summary.getAttribute("href"));
  await shot(phone, "phone-match-lobby");
  await expect(heading(page)).toHaveText("No winner");
  await expect(page.getByText("No round was finished")).toBeVisible();
  await shotAtBothSizes(page, "match-stopped");
});

test("a solo run has a page, and is not listed among matches", async ({ page, server }) => {
  const room = await server.createRoom({
    settings: { mode: "sprint", gravity_rate: WEIGHTLESS.gravity_rate },
  });
  const ada = new Player(page);
  await enter(page, room.url, "Ada");
  await page.getByRole("button", { name: /^Play/ }).click();
  await ada.topOut();
  await expect(link(page, "Run summary")).toBeVisible();
  await shot(page, "match-solo-result");

  const tab = await openInNewTab(page, "Run summary");
  await expect(heading(tab)).toHaveText("Game over");
  await expect(items(tab, "Score")).toHaveText(["Ada You 0 lines"]);
  await expect(link(tab, "Replay: The run")).toBeVisible();
  await shotAtBothSizes(tab, "match-solo");
  await link(tab, "Profile").click();
  await expect(items(tab, "Rounds")).toHaveText([/^OverSprint/]);
  await expect(items(tab, "Matches")).toHaveCount(0);
});

test("a page says why it has no match, and asks again by itself", async ({ page }) => {
  let release: () => void;
  const released = new Promise<void>((resolve) => {
    release = resolve;
  });
  await page.route("**/api/v1/matches/*", (route) => released.then(() => route.abort()));
  await page.goto(`/m/${randomUUID()}`);
  await expect(page.getByRole("status").filter({ hasText: "Loading" })).toBeVisible();
  await shotAtBothSizes(page, "match-loading");
  release();
  await expect(page.getByRole("alert")).toContainText("The server cannot be reached");
  await page.unrouteAll({ behavior: "wait" });
  await expect(heading(page)).toHaveText("Match not found");
  await shotAtBothSizes(page, "match-not-found");
  await expectAccessible(page);
});

test("the first release's rounds still show on a profile", async ({ page }) => {
  const { tokens } = JSON.parse(readFileSync(join(FIRST_RELEASE, "holds.json"), "utf8"));
  const folder = mkdtempSync(join(tmpdir(), "rowfall-data-"));
  copyFileSync(join(FIRST_RELEASE, "rowfall.db"), join(folder, "rowfall.db"));
  const upgraded = new Server();
  try {
    // Its rounds were played in the year 2000.
    await upgraded.start("--data-dir", folder, "--replay-retention", "1000000h");
    await signIn(page, upgraded, tokens.ann);
    await page.goto(`${upgraded.url}/me`);
    await expect(items(page, "Rounds")).toContainText(["Classic", "Sprint", "4 players", "vs Bob"]);
    await expect(items(page, "Matches")).toHaveCount(0);
    await shotAtBothSizes(page, "profile-first-release");
    await link(page, "Watch the replay").last().click();
    await expect(page.getByRole("list", { name: "Boards" })).toContainText("Bob");
  } finally {
    await upgraded.dispose();
    rmSync(folder, { recursive: true });
  }
});
