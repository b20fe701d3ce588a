import type { Page } from "@playwright/test";
import { PACE, Racer } from "../test/racer";
import { expect, LONG, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { Player } from "./support/player";

test.use(SMALL_WINDOW);

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const history = (page: Page) => page.getByRole("list", { name: "Rounds" }).getByRole("listitem");
const storedToken = (page: Page) => page.evaluate(() => localStorage.getItem("rowfall.token"));

test("an identity moves by a link, and deleting it takes its name out of replays", async ({
  page,
  server,
  newPerson,
}) => {
  const { winner: ada, loser: ben } = await playDuel(server, ["Ada", "Ben"]);
  await signIn(page, server, ada.token);
  await page.goto("/me");
  await expect(heading(page)).toHaveText("Ada");
  await expect(history(page)).toHaveText([/Won.*vs Ben/]);
  await expect(page.getByRole("list", { name: "Statistics" })).toContainText("Versus wins 1 of 1");
  await expectAccessible(page);
  await button(page, "Move to another device").click();
  await button(page, "Show the link and its code").click();
  await expect(page.getByRole("img", { name: "QR code" })).toBeVisible();
  await shot(page, "identity-move");
  const shownLink = () => page.getByLabel("Secret link", { exact: true }).inputValue();
  const link = await shownLink();

  const phone = await newPerson(PHONE);
  const addresses = [];
  phone.on("request", (request) => addresses.push(request.url().split("#")[0]));
  await signIn(phone, server, ben.token);
  await phone.goto(`${server.url}/p/${ada.id}`);
  await expect(heading(phone)).toHaveText("Ada");
  await expect(phone.getByText("No rounds in public rooms")).toBeVisible();
  await expect(button(phone, "Delete my data")).toBeHidden();

  await phone.goto(link.slice(0, -5));
  await expect(phone.getByRole("alert")).toContainText("has been used, or has expired");
  await phone.goto(link);
  const question = phone.getByRole("dialog", { name: "Replace your identity?" });
  await expect(question.getByRole("listitem")).toHaveText([/this device.*Ben/, /the link.*Ada/]);
  expect(phone.url()).toBe(`${server.url}/me`);
  await shot(phone, "phone-identity-replace");
  await expectAccessible(phone);
  await button(phone, "Cancel").click();
  expect(await storedToken(phone)).toBe(ben.token);
  await phone.goto(link);
  await expect(phone.getByRole("alert")).toContainText("has been used");

  await button(page, "Close").click();
  await button(page, "Move to another device").click();
  await button(page, "Show the link and its code").click();
  const second = await shownLink();
  await phone.goto(second);
  await button(phone, "Replace").click();
  await expect(heading(phone)).toHaveText("Ada");
  await expect(phone.getByText("You are on 2 devices")).toBeVisible();
  expect(await storedToken(phone)).not.toBe(ada.token);
  expect(addresses.join()).not.toContain(second.split("=")[1]);

  await button(phone, "Delete my data").click();
  await shot(phone, "phone-identity-delete");
  await button(phone, "Delete for good").click();
  await expect(heading(phone)).toHaveText("No rounds yet");
  expect(await storedToken(phone)).toBeNull();
  await shot(phone, "phone-profile-empty");

  await page.getByRole("button", { name: "Close" }).click();
  await page.getByRole("link", { name: "Home" }).click();
  await expect.poll(() => storedToken(page)).toBeNull();

  await signIn(page, server, ben.token);
  await page.goto(`/p/${ada.id}`);
  await expect(page.getByRole("alert")).toContainText("no such player");
  await page.goto("/me");
  await expect(history(page)).toHaveText([/Lost.*vs Deleted player/]);
  await page.getByRole("link", { name: "Watch the replay" }).click();
  await expect(page.getByRole("list", { name: "Boards" })).toContainText("Deleted player");
  await expect(page.locator("body")).not.toContainText("Ada");
});

test("a run enters a leaderboard, with its replay", async ({ page, server, context, newPerson }) => {
  const player = new Player(page);
  await page.goto("/");
  await page.getByLabel("Your name").fill("Grace");
  await shot(page, "home");
  await page.getByRole("link", { name: "Leaderboards" }).click();
  await page.getByRole("radio", { name: "Rating" }).check();
  await expect(page.getByText("Nobody is here yet")).toBeVisible();
  await shot(page, "leaderboard-empty");
  await page.getByRole("radio", { name: "Marathon" }).check();
  await button(page, "Play Marathon").click();

  const { code } = await server.createRoom({ settings: { mode: "marathon" } });
  const rival = new Racer(server.url, code, { name: "Linus" }, PACE.person);
  rival.givesUp = (board) => board.lines >= 12;
  rival.ready();
  await player.playUntil((board) => board.lines > 0, { well: false });
  await rival.result;
  rival.leave();
  await player.topOut();
  await player.frames.until(() => player.frames.last.result);
  const [run] = player.frames.last.result.standings;
  const rank = page.getByRole("link", { name: "Number 2 on the Marathon leaderboard" });
  await expect(rank).toBeVisible();
  await shot(page, "solo-ranked");

  const [board] = await Promise.all([context.waitForEvent("page"), rank.click()]);
  const entries = board.getByRole("list", { name: "Marathon" }).getByRole("listitem");
  await expect(entries).toHaveText([/^1Linus/, new RegExp(`^2GraceYou.*${run.score.toLocaleString("en")}$`)]);
  await shot(board, "leaderboard");
  await expectAccessible(board);
  await entries.last().getByRole("link", { name: "Watch the replay" }).click();
  await expect(board.getByRole("timer")).toBeVisible();
  await board.keyboard.press("End");
  await expect(board.locator("[data-seat]")).toHaveText(new RegExp(`Grace: ${run.lines} lines?, out`));
  await shot(board, "replay-solo");

  await board.goto("/me");
  await expect(board.getByRole("list", { name: "Rating and bests" })).toContainText("Rank 2");
  await shot(board, "profile");

  const phone = await newPerson(PHONE);
  await signIn(phone, server, await storedToken(page));
  for (const [path, ready] of [
    ["leaderboards?board=marathon", "Linus"],
    ["me", "Rank 2"],
  ]) {
    await phone.goto(`${server.url}/${path}`);
    await expect(phone.getByText(ready)).toBeVisible();
    expect(await phone.evaluate(() => document.documentElement.scrollWidth)).toBe(PHONE.viewport.width);
    await shot(phone, `phone-${path.split("?")[0]}`);
  }

  // The deleted identity's best goes from the home page too, in every tab.
  await page.goto("/");
  await page.getByLabel("Marathon preset").selectOption("versus");
  const card = page.getByRole("listitem").filter({ hasText: "Marathon" });
  await expect(card).toContainText(`Best ${run.score.toLocaleString("en")}`);
  await button(board, "Delete my data").click();
  await button(board, "Delete for good").click();
  await expect(card).toContainText("Best –");
});

test("a long history comes a page at a time", async ({ page, server, newOpponent }) => {
  const rounds = LONG ? 65 : 32;
  let token: string | undefined;
  const games = [];
  for (let i = 0; i < rounds; i++) {
    const { code } = await server.createRoom({ settings: { mode: "sprint" } });
    games.push(await newOpponent(code, "Ada", { token }));
    token = games[i].last.welcome.token;
    games[i].ready();
  }
  for (const game of games) await game.topOut();
  for (const game of games) await game.next("result");

  await signIn(page, server, token);
  await page.goto("/me");
  // A page does not end among rounds of one millisecond, so pages differ in length.
  await expect(history(page).first()).toBeVisible();
  expect(await history(page).count()).toBeLessThan(rounds);
  for (let shown = await history(page).count(); shown < rounds; shown = await history(page).count()) {
    await button(page, "Show older rounds").click();
    await expect(history(page)).not.toHaveCount(shown);
  }
  await expect(history(page)).toHaveCount(rounds);
  await expect(button(page, "Show older rounds")).toBeHidden();
});

test("a long list of matches comes a page at a time", async ({ page, server, newOpponent }) => {
  const count = 32;
  let token: string | undefined;
  const losers = [];
  for (let i = 0; i < count; i++) {
    const { code } = await server.createRoom({ settings: WEIGHTLESS });
    const [ada, ben] = await Promise.all([
      newOpponent(code, "Ada", { token }),
      newOpponent(code, `Ben ${i}`),
    ]);
    token = ada.last.welcome.token;
    ada.ready();
    ben.ready();
    losers.push(ben);
  }
  for (const ben of losers) await ben.topOut();
  for (const ben of losers) {
    const { match } = await ben.next("room", (room) => !!room.match);
    await expect.poll(async () => (await fetch(`${server.url}/api/v1/matches/${match}`)).status).toBe(200);
  }

  await signIn(page, server, token);
  await page.goto("/me");
  const matches = page.getByRole("list", { name: "Matches" }).getByRole("link");
  await expect(matches).toHaveCount(5);
  for (let shown = 5; shown < count; shown = await matches.count()) {
    await button(page, "Show older matches").click();
    await expect(matches).not.toHaveCount(shown);
  }
  expect((await matches.allTextContents()).sort()).toEqual(losers.map((_, i) => `vs Ben ${i}`).sort());
  await expect(button(page, "Show older matches")).toBeHidden();
});
