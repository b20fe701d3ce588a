import type { Page } from "@playwright/test";
import { expect, LONG, test, WEIGHTLESS } from "./support/fixtures";
import { signIn } from "./support/history";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { Player } from "./support/player";
import { amendNewRooms, expectPhase } from "./support/visit";

test.use(SMALL_WINDOW);

const SHORT_GOALS = {
  marathon: { ...WEIGHTLESS, goal_lines: 2 },
  sprint: { ...WEIGHTLESS, goal_lines: 2 },
  ultra: { goal_seconds: 4 },
};

/** The real goals. A test player that waits for frames cannot keep up with Marathon's last levels. */
const FULL_GOALS = { marathon: WEIGHTLESS };

const amendRooms = (page: Page, byMode: object) => amendNewRooms(page, ({ mode }) => byMode[mode]);

/** Makes the changes the standard, as far as the page can tell, so that runs under them set bests. */
async function amendModes(page: Page, byMode: object) {
  await amendRooms(page, byMode);
  await page.route("**/api/v1/settings", (route) => {
    const settings = route.request().postDataJSON();
    return route.continue({ postData: { ...settings, ...byMode[settings.mode] } });
  });
}

const card = (page: Page, mode: string) =>
  page.getByRole("listitem").filter({ hasText: new RegExp(`^${mode}`) });
const start = (page: Page, mode: string) => page.getByRole("button", { name: mode }).click();
const playToTheEnd = (player: Player) => player.playUntil(() => false, { well: false });

for (const [mode, heading, goal] of [
  ["Marathon", "Marathon complete", { preset: "casual", goal_lines: 150 }],
  ["Sprint", "Sprint complete", { goal_lines: 40 }],
  ["Ultra", "Ultra complete", { goal_seconds: 120 }],
  ["Classic", "Game over", { height: 15, kicks: "none" }],
] as const) {
  test(`${mode} is played to its end, and sets a personal best`, async ({ page }) => {
    if (LONG) test.setTimeout(600_000);
    await amendModes(page, LONG ? FULL_GOALS : SHORT_GOALS);
    const player = new Player(page);
    await page.goto("/");
    await expect(card(page, mode)).toContainText("Best –");
    await start(page, mode);

    if (mode === "Classic") {
      await player.playUntil((board) => board.lines > 0, { well: false });
      await player.topOut();
    } else await playToTheEnd(player);
    await expect(page.getByRole("heading", { name: heading })).toBeVisible();
    await expect(page.getByText("New personal best")).toBeVisible();
    expect(player.frames.last.start.rules).toMatchObject({
      ...goal,
      ...(!LONG && SHORT_GOALS[mode.toLowerCase()]),
    });
    await shot(page, `result-${mode}`);

    const mark = await page.locator("p.shout").textContent();
    await page.goto("/");
    await expect(card(page, mode)).toContainText(`Best ${mark}`);
  });
}

test("a solo game pauses, restarts at once, and keeps its best", async ({ page }) => {
  await amendModes(page, SHORT_GOALS);
  const player = new Player(page);
  const { frames } = player;
  await page.goto("/");
  await start(page, "Sprint");
  await frames.untilPlaying();
  await expectPhase(page, "playing");

  await page.keyboard.press("Escape");
  await expect(page.getByRole("heading", { name: "Paused" })).toBeVisible();
  await shot(page, "paused");
  await expectAccessible(page);
  const { round } = frames.last.start;
  await page.keyboard.press("Escape");
  await expectPhase(page, "playing");
  expect(frames.last.start.round).toBe(round);

  await page.keyboard.press("KeyR");
  await frames.until(() => frames.last.start.round !== round);
  await playToTheEnd(player);
  await expect(page.getByText("New personal best")).toBeVisible();
  const mark = await page.locator("p.shout").textContent();
  await expectAccessible(page);

  await page.keyboard.press("Enter");
  await player.topOut();
  await expect(page.getByRole("heading", { name: "Game over" })).toBeVisible();
  await expect(page.getByText(`Personal best: ${mark}`)).toBeVisible();
});

test("a run under changed rules sets no best", async ({ page }) => {
  await amendRooms(page, SHORT_GOALS);
  const player = new Player(page);
  await page.goto("/");
  await start(page, "Sprint");
  const compared = page.waitForResponse("**/api/v1/settings");
  await playToTheEnd(player);
  await (await compared).finished();
  await page.getByRole("button", { name: "Leave" }).click();
  await expect(card(page, "Sprint")).toContainText("Best –");
});

test("Marathon takes any preset, and can be endless", async ({ page }) => {
  const { frames } = new Player(page);
  await page.goto("/");
  await page.getByRole("button", { name: "I have played before" }).click();
  await page.getByLabel("Marathon preset").selectOption("guideline");
  await page.getByRole("button", { name: "Endless" }).click();
  await start(page, "Marathon");
  await frames.until(() => frames.last.start);
  expect(frames.last.start.rules).toMatchObject({ mode: "marathon", preset: "guideline", goal_lines: 0 });
});

test("Marathon says beforehand whether a run counts, and afterwards why not", async ({ page }) => {
  await amendRooms(page, { marathon: { countdown: 1 } });
  const player = new Player(page);
  await page.goto("/");
  await page.getByRole("button", { name: "I have played before" }).click();
  await expect(card(page, "Marathon")).toContainText("150 lines · not ranked");
  await start(page, "Marathon");
  await expect(page.getByRole("list", { name: "Controls" })).toContainText("Hard drop");
  await expect(page.getByRole("list", { name: "Controls" })).not.toContainText(/Hold|180/);
  await player.topOut();
  await expect(
    page.getByText("Not ranked: the leaderboard is for unchanged Versus rules, to 150 lines."),
  ).toBeVisible();
  await shot(page, "solo-unranked");

  await page.getByRole("button", { name: "Leave" }).click();
  await page.getByLabel("Marathon preset").selectOption("versus");
  await expect(card(page, "Marathon")).toContainText("150 lines · ranked");
});

test("a run is paused in its countdown, and Space drops a piece after Settings", async ({ page }) => {
  await amendRooms(page, { sprint: { countdown: 5 } });
  const player = new Player(page);
  await page.goto("/");
  await start(page, "Sprint");
  await page.getByRole("button", { name: "Pause" }).click();
  await expectPhase(page, "paused");
  expect(player.frames.last.room.round.held).toBe(0);

  await page.getByRole("button", { name: "Settings" }).click();
  await page.getByRole("dialog").waitFor();
  await page.keyboard.press("Tab");
  await page.keyboard.press("Escape");
  await expect(page.getByRole("button", { name: "Settings" })).toBeFocused();
  await page.keyboard.press("p");
  await expectPhase(page, "playing");
  await page.keyboard.press("Space");
  await player.frames.until(() => player.frames.own.pieces === 1);
  await expect(page.getByRole("dialog")).toHaveCount(0);

  await player.topOut();
  await expect(page.getByText("Not ranked: the run was paused.")).toBeVisible();
});

test("a best from one device stands on another", async ({ page, server, newPerson }) => {
  const second = await newPerson();
  const classic = async (device: Page, lines: number) => {
    await amendRooms(device, { classic: { countdown: 1 } });
    const player = new Player(device);
    await device.goto(server.url);
    await start(device, "Classic");
    await player.playUntil((board) => board.lines >= lines, { well: false });
    // With no previews to plan by, it may have lost already.
    if (!player.frames.own.end && !player.frames.last.result) await player.topOut();
  };
  await classic(page, 4);
  await expect(page.getByText("New personal best")).toBeVisible();
  const mark = await page.locator("p.shout").textContent();

  await signIn(second, server, await page.evaluate(() => localStorage["rowfall.token"]));
  await classic(second, 0);
  await expect(second.getByText(`Personal best: ${mark}`)).toBeVisible();
});
