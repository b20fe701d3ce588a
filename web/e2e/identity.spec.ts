import { expect, test } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { button, confirm } from "./support/hosting";
import { SMALL_WINDOW } from "./support/inspect";
import { enter } from "./support/visit";

test.use(SMALL_WINDOW);

const storedToken = (page) => page.evaluate(() => localStorage.getItem("rowfall.token"));
const spare = async (context) => (await context.cookies()).map(({ value }) => value);

test("the identity outlives the browser's storage, until its data is deleted", async ({
  page,
  context,
  server,
}) => {
  const { winner } = await playDuel(server, ["Ada", "Ben"]);
  await signIn(page, server, winner.token);
  await page.goto("/");
  await expect.poll(() => spare(context)).toEqual([winner.token]);

  // The token is back even if the profile cannot be had.
  await page.route("**/api/v1/me", (route) => route.abort());
  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect.poll(() => storedToken(page)).toBe(winner.token);
  await page.unrouteAll();

  await page.evaluate(() => localStorage.clear());
  await page.reload();
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  expect(await storedToken(page)).toBe(winner.token);

  // The first answer to the deletion is lost on its way back.
  let lost = false;
  await page.route("**/api/v1/me", async (route) => {
    if (route.request().method() !== "DELETE" || lost) return route.continue();
    lost = true;
    await route.fetch();
    await route.abort();
  });
  await page.goto("/me");
  await confirm(page, "Delete my data", "Delete for good");
  await expect(page.getByRole("heading", { name: "No rounds yet" })).toBeVisible();
  expect(lost).toBe(true);
  await expect.poll(() => spare(context)).toEqual([]);
});

test("a namesake is numbered in the room, and keeps their own name", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom();
  await newOpponent(room.code, "Alex");
  await enter(page, room.url, "Alex");
  await page.reload();
  await expect(page.getByRole("list", { name: "Seats" }).locator("bdi")).toHaveText(["Alex", "Alex (2)"]);
  await button(page, "Leave").click();
  await expect(page.getByLabel("Your name")).toHaveValue("Alex");
});

test("a ban holds in a second tab", async ({ page, context, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { seats: 3 } });
  const host = await newOpponent(room.code, "Ben");
  await enter(page, room.url, "Ada");
  const { players } = await host.next("room", (state) => state.players.length === 2);
  host.send({ type: "kick", member: players[1].id, ban: true });
  await expect(page.getByRole("heading", { name: "You are banned" })).toBeVisible();

  const second = await context.newPage();
  await second.goto(room.url);
  await button(second, "Join as another player").click();
  await button(second, "Join").click();
  await expect(second.getByRole("heading", { name: "You are banned" })).toBeVisible();
});

test("a name that is corrected goes on to the game that was asked for", async ({ page }) => {
  await page.goto("/");
  await page.getByLabel("Your name").fill("\u200b");
  await button(page, "Play a bot").click();
  await expect(page.getByRole("alert")).toContainText("visible character");
  await page.getByLabel("Your name").fill("Ada");
  await button(page, "Join").click();
  await expect(page.getByRole("list", { name: "Boards" })).toContainText("Pebble");
});

test("a link with a fragment works in a tab that is at its page already", async ({ page }) => {
  await page.goto("/");
  await button(page, "Play a bot").waitFor();
  await page.evaluate(() => {
    location.hash = `settings=${encodeURIComponent('{"seats":7}')}`;
  });
  await expect(page.getByRole("dialog", { name: "Create a room" })).toBeVisible();
});
