import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { tap } from "./support/keys";
import { shownTexts, watchCanvas } from "./support/languages";
import { ANSWERS, thumb, untilStep } from "./support/lesson";
import { Player } from "./support/player";

test.use(SMALL_WINDOW);

const card = (page: Page) => page.locator(".lesson-card");

test("a new touch user in Japanese goes through the lesson to a win, and meets no English", async ({
  newPerson,
  server,
}) => {
  const page = await newPerson({
    viewport: { width: 360, height: 640 },
    hasTouch: true,
    isMobile: true,
    locale: "ja-JP",
  });
  await watchCanvas(page);
  const hands = await thumb(page, () => player.frames.last.result);
  const player = new Player(page, hands);
  const met = new Set<string>();
  const look = async (name: string) => {
    for (const text of await shownTexts(page)) met.add(text);
    await shot(page, `newcomer-${name}`);
  };

  await page.goto(server.url);
  const first = page.locator("main .primary");
  await expect(first).toHaveCount(1);
  await expect(first).toBeInViewport({ ratio: 1 });
  await look("home");
  await first.tap();
  for (const [step, actions] of Object.entries(ANSWERS)) {
    await untilStep(page, step);
    await look(step);
    await hands(actions);
  }
  await expect(page.locator(".lesson")).toHaveAttribute("data-step", "over");
  await look("ready");
  await page.locator("main .primary").tap();

  await player.playUntil((board) => board.pieces >= 12);
  await look("duel");
  await player.playUntil(() => false);
  await player.frames.until(() => player.frames.last.result);
  const { result, start } = player.frames.last;
  expect(result.winners).toEqual([start.players.find(({ bot }) => !bot).seat]);
  await expect(page.locator(".finale-band")).toContainText("勝");
  await look("win");

  expect(
    [...met].filter((text) => /[a-z]{2}/i.test(text.replace(/Rowfall|https?:\S+|\b[0-9A-Z]{6}\b/g, ""))),
  ).toEqual([]);
  expect([...met].filter((text) => /[ぁ-んァ-ン]/.test(text)).length).toBeGreaterThan(30);
});

test("the lesson speaks of the keys as they are bound, takes a wrong piece back, and can be skipped", async ({
  page,
}) => {
  await page.addInitScript(() => localStorage.setItem("rowfall.prefs", '{"keys":{"hold":["KeyH"]}}'));
  await page.goto("/learn");
  await untilStep(page, "move");
  await expect(card(page).getByRole("listitem")).toHaveText("Press ←→ to move");
  await expectAccessible(page);
  await shot(page, "lesson-move");
  await tap(page, ...ANSWERS.move, ...ANSWERS.turn, ...ANSWERS.drop);
  await untilStep(page, "clear");
  await page.waitForFunction(() => new Promise(requestAnimationFrame));
  await tap(page, "left", "hard");
  await expect(page.locator(".lesson")).toHaveAttribute("data-verdict", "wrong");
  await untilStep(page, "clear");
  await tap(page, ...ANSWERS.clear);
  await untilStep(page, "hold");
  await expect(card(page).getByRole("listitem")).toHaveText("Press H to hold");
  await page.keyboard.press("h");
  await untilStep(page, "fit");
  await tap(page, ...ANSWERS.fit);
  await untilStep(page, "send");
  await shot(page, "lesson-send");

  await page.getByRole("link", { name: "Skip" }).click();
  await expect(page.locator("main .primary")).not.toHaveAttribute("href", "learn");
});
