import { duration } from "../src/screens/format";
import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import { button, openHostTools } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot, shotAtBothSizes } from "./support/inspect";
import { Player } from "./support/player";
import { enter, expectPhase, ready } from "./support/visit";

test.use(SMALL_WINDOW);

const heading = (page, name: string) => page.getByRole("heading", { name, exact: true });
const score = (page) => page.getByRole("list", { name: "Match score" }).getByRole("listitem");

test("a match's result has its own figures and each round's, and stays put aside", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 2 } });
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ben.ready();
  await ready(page);
  const ticks = [];
  for (const number of [1, 2]) {
    await ben.next("start", (start) => start.number === number);
    await ben.topOut();
    ticks.push((await ben.next("result")).standings[0].ticks);
  }

  await button(page, "Show figures").click();
  const time = (table: string) =>
    page.getByRole("region", { name: table }).locator("[aria-current=true] td").last();
  await expect(time("Whole match: figures")).toHaveText(duration(ticks[0] + ticks[1]));
  await expectAccessible(page);
  await shotAtBothSizes(page, "match-result");
  const own = page.viewportSize();
  for (const [width, height] of [
    [360, 640],
    [844, 390],
  ]) {
    await page.setViewportSize({ width, height });
    await expect(button(page, "Back to the lobby")).toBeInViewport({ ratio: 1 });
    await shot(page, `match-result-${width}`);
  }
  await page.setViewportSize(own);
  await page.getByLabel("Figures of").selectOption("Round 1");
  await expect(time("Standings")).toHaveText(duration(ticks[0]));

  await button(page, "Back to the lobby").click();
  await page.reload();
  await expect(page.getByText("Ada won the last match.")).toBeVisible();
  await expect(heading(page, "You win")).toHaveCount(0);
});

test("everybody gets the result of a match that is left in its break, with the score and the reason", async ({
  page,
  server,
  newOpponent,
  newPerson,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, first_to: 3 } });
  const [watcher, caster] = [await newPerson(), await newPerson()];
  let line = { up: true, cut: async () => {} };
  await watcher.routeWebSocket(/\/ws\//, (socket) => {
    if (!line.up) return socket.close({ code: 4001 });
    socket.connectToServer();
    line = { up: true, cut: () => socket.close({ code: 4001 }) };
  });
  await watcher.goto(room.watch_url);
  await caster.goto(`${room.watch_url}?caster`);
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ben.ready();
  await ready(page);
  await expectPhase(watcher, "playing");
  line.up = false;
  await line.cut();
  await ben.topOut();
  await ben.next("result");
  ben.leave();

  await expect(heading(page, "You win")).toBeVisible();
  await expect(heading(caster, "Ada wins")).toBeVisible();
  line.up = true;
  await expect(heading(watcher, "Ada wins")).toBeVisible();
  for (const screen of [page, watcher]) {
    await expect(screen.getByText("By forfeit: Ben left.")).toBeVisible();
    await expect(score(screen)).toHaveText(["Ada 1", "Ben 0"]);
  }
  await shot(page, "result-forfeit");
});

test("a match that the host awards shows its winner on every screen", async ({
  page,
  server,
  newOpponent,
  newPerson,
}) => {
  const room = await server.createRoom({ settings: WEIGHTLESS });
  const ben = await newOpponent(room.code, "Ben");
  const caster = await newPerson();
  await caster.goto(`${room.watch_url}?caster`);
  await enter(page, room.url, "Ada");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  ben.send({ type: "set_score", seat: 0, wins: 1 });
  for (const screen of [page, caster]) await expect(heading(screen, "Ben wins")).toBeVisible();
  await expect(page.getByText("Awarded by the host.")).toBeVisible();

  // A rematch on other terms is agreed to in the lobby, which shows them.
  ben.send({ type: "configure", settings: { first_to: 5 } });
  await expect(page.getByRole("list", { name: "Rules" })).toContainText("First to 5");
});

test("first out of 30 on a phone: the place shows at once, and the bots' round can be finished", async ({
  server,
  newPerson,
  newOpponent,
}) => {
  const phone = await newPerson(PHONE);
  const player = new Player(phone);
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 30 } });
  await enter(phone, room.url, "Ada");
  await openHostTools(phone);
  await button(phone, "Fill all 29 seats").dblclick();
  await ready(phone);
  await player.topOut();
  expect(player.frames.last.error).toBeUndefined();
  await expect(phone.getByText("You are out. Place 30 of 30")).toBeInViewport();
  await phone.setViewportSize({ width: 360, height: 640 });
  await expect(phone.locator(".viewbar")).toBeInViewport({ ratio: 1 });
  await shot(phone, "phone-out");

  const line =
    "A line that is much too long for the bar of a phone, and must be read all the same, to its end.";
  (await newOpponent(room.code, "Eve", { role: "spectator" })).send({ type: "chat", text: line });
  await button(phone, /^Finish the round/).click();
  await expect(phone.getByRole("heading", { name: / wins$/ })).toBeVisible();
  await shot(phone, "phone-result-30");

  await expect(phone.getByText("30th place")).toBeInViewport();
  await button(phone, "Show figures").click();
  await phone.setViewportSize({ width: 844, height: 390 });
  for (const part of [
    phone.locator("[aria-current=true]"),
    button(phone, /^Rematch/),
    button(phone, "Back to the lobby"),
  ])
    await expect(part).toBeInViewport({ ratio: 0.9 });
  await shot(phone, "phone-result-sideways");

  await phone.setViewportSize(PHONE.viewport);
  await phone.getByLabel("Message", { exact: true }).tap();
  const said = phone.getByRole("log").locator("p");
  await expect(said).toBeInViewport({ ratio: 1 });
  expect(await said.evaluate((p) => p.scrollWidth - p.clientWidth)).toBe(0);
  await shot(phone, "phone-chat-open");
});
