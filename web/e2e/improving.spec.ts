import { post } from "./support/company";
import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { holdRun, playDuel, signIn } from "./support/history";
import { expectAccessible, SMALL_WINDOW, shotAtBothSizes } from "./support/inspect";
import { Player } from "./support/player";
import { amendNewRooms } from "./support/visit";

test.use(SMALL_WINDOW);

test("Dig is played from its card to its result, its replay and the practice room", async ({
  page,
  server,
}) => {
  const player = new Player(page);
  await page.goto("/");
  const card = page.getByRole("listitem").filter({ hasText: /^Dig/ });
  await card.getByLabel("Rows to dig").selectOption("18");
  await shotAtBothSizes(page, "dig-home");
  await card.getByRole("button").click();
  await player.frames.untilPlaying();
  expect(player.frames.last.start.rules).toMatchObject({ mode: "dig", goal_garbage: 18 });
  expect(player.frames.own).toMatchObject({ received: 10, holes: expect.stringMatching(/^\d{18}$/) });
  await shotAtBothSizes(page, "dig-game");
  await page.getByRole("button", { name: "Leave" }).click();

  // The test player cannot be relied on for more than a short dig.
  const short = { ...WEIGHTLESS, goal_garbage: 1 };
  await amendNewRooms(page, () => short);
  await page.route("**/api/v1/settings", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), ...short } }),
  );
  await page.goto(server.url);
  const digger = new Player(page);
  await card.getByRole("button").click();
  // One piece can finish it, and a time of zero is no best.
  await digger.frames.until(() => digger.frames.own?.tick > 0);
  await digger.playUntil(() => false, { well: false });
  await expect(page.getByRole("heading", { name: "Dig complete" })).toBeVisible();
  await expect(page.getByText("New personal best")).toBeVisible();
  await expect(page.locator("p.shout")).toHaveText(/^0:\d\d\.\d\d$/);
  await expect(page.getByText("Rows dug 1")).toBeVisible();
  await expect(page.getByText("Not ranked: the leaderboards are for 10, 18 and 100 rows.")).toBeVisible();
  await shotAtBothSizes(page, "dig-result");

  await page.goto(`/replay/${digger.frames.last.result.round}`);
  await page.getByRole("button", { name: "Play from here" }).click();
  await expect(page.getByRole("button", { name: "Back to the replay" })).toBeVisible();
  await shotAtBothSizes(page, "dig-practice");

  await page.goto("/leaderboards?board=dig100");
  await expect(page.getByText("The fastest dig through 100 rows.")).toBeVisible();
  await expect(page.getByRole("radio", { name: "Dig", exact: true })).toBeChecked();
  await shotAtBothSizes(page, "dig-leaderboard");
  await expectAccessible(page);
});

test("a sprint is split against a best from another device", async ({ page, server }) => {
  const { token, accept } = await holdRun(server, "Ada", { mode: "sprint" });
  await accept();
  await signIn(page, server, token);
  const player = new Player(page);
  await page.goto("/");
  await page.getByRole("button", { name: "Sprint" }).click();
  await player.playUntil((board) => board.lines >= 10, { well: false });
  await expect(page.getByRole("status", { name: "Split" })).toHaveText(
    /^10 lines 0:\d\d\.\d [+−±]\d+\.\d (behind|ahead|level)$/,
  );
  await shotAtBothSizes(page, "split-live");

  await player.topOut();
  await page.getByRole("button", { name: "Show figures" }).click();
  await expect(page.getByRole("list", { name: "Splits" }).getByRole("listitem")).toHaveText([
    /^10 lines 0:\d\d\.\d\d [+−±]\d+\.\d\d (behind|ahead|level)$/,
  ]);
  await shotAtBothSizes(page, "split-result");
  await expectAccessible(page);
});

test("a profile draws its bests over time, and says when it has none", async ({ page, server }) => {
  const { winner } = await playDuel(server, ["Ada", "Bob"]);
  await page.goto(`/p/${winner.id}`);
  await expect(page.getByText("Charts start with the first rated match or ranked run.")).toBeVisible();
  await shotAtBothSizes(page, "progress-empty");

  const run = await holdRun(server, "Ada", { mode: "sprint" }, winner.token);
  await signIn(page, server, winner.token);
  await page.goto("/me");
  const held = page.getByRole("list", { name: "Waiting for a moderator" });
  await expect(held).toHaveText(/^Sprint0:\d\d\.\d\d$/);
  await shotAtBothSizes(page, "profile-held");

  await run.accept();
  await page.reload();
  await expect(page.getByRole("img", { name: /^Sprint: 0:\d\d\.\d\d on / })).toBeVisible();
  await expect(held).toBeHidden();
  await expectAccessible(page);
});

test("this week's board stands beside that of all time, and says when it ends", async ({ page, server }) => {
  const run = await holdRun(server, "Ada", { mode: "sprint" });
  await post(server, run.token, "me/name", { name: "Ada" });
  await page.goto("/leaderboards");
  const asked = page.waitForRequest("**/leaderboards/sprint?period=week");
  await page.getByRole("radio", { name: "This week" }).check();
  await asked;
  await expect(page.getByText("Nobody has a place this week")).toBeVisible();
  await expect(page.getByText(/^The week ends on (Sunday|Monday)/)).toBeVisible();

  await run.accept();
  await page.reload();
  await expect(page.getByRole("radio", { name: "This week" })).toBeChecked();
  const entry = page.getByRole("list", { name: "Sprint" }).getByRole("listitem");
  await expect(entry).toContainText("1Ada");
  await expect(entry.getByRole("img", { name: "Claimed name" })).toBeVisible();
  await shotAtBothSizes(page, "leaderboard-week");
  await expectAccessible(page);

  await page.getByRole("radio", { name: "All time" }).check();
  await expect(entry).toContainText("1Ada");
  await expect(page.getByText("The week ends")).toBeHidden();
});

test("a run that is held says so at its end", async ({ page }) => {
  await amendNewRooms(page, () => ({ countdown: 1 }));
  // No browser here is fast enough to be held.
  await page.route("**/api/v1/rounds/*", async (route) =>
    route.fulfill({ json: { ...(await (await route.fetch()).json()), held: true } }),
  );
  const player = new Player(page);
  await page.goto("/");
  await page.getByRole("button", { name: "Ultra" }).click();
  await player.topOut();
  await expect(page.getByText("a moderator must look at it before it is ranked")).toBeVisible();
});

test("a run gets its rank and its tip although the database is slow", async ({ page }) => {
  await amendNewRooms(page, () => ({ countdown: 1 }));
  const error = { code: "unavailable", reason: "results_waiting", message: "Results are waiting." };
  const asked = new Map<string, number>();
  await page.route("**/api/v1/rounds/**", async (route) => {
    const { pathname } = new URL(route.request().url());
    asked.set(pathname, (asked.get(pathname) ?? 0) + 1);
    if (asked.get(pathname) === 1) return route.fulfill({ status: 503, json: { error } });
    if (asked.get(pathname) > 2 || !/rounds\/[^/]+$/.test(pathname)) return route.continue();
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: { ...json, unread: true } });
  });
  // Until the round has been read, the profile does not have it.
  await page.route("**/api/v1/me", async (route) => {
    const read = [...asked].some(([path, count]) => /rounds\/[^/]+$/.test(path) && count > 2);
    const json = await (await route.fetch()).json();
    await route.fulfill({ json: read ? json : { ...json, bests: [] } });
  });
  const player = new Player(page);
  await page.goto("/");
  await page.getByRole("button", { name: "Ultra" }).click();
  await player.playUntil((board) => board.lines > 0, { well: false });
  await player.topOut();
  await expect(page.getByRole("link", { name: "Number 1 on the Ultra leaderboard" })).toBeVisible();
  await expect(page.getByRole("link", { name: "Go to that moment" })).toBeVisible();
});
