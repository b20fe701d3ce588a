import type { Page } from "@playwright/test";
import { comeHome, idOf, operate, people, post, test, tokenOf } from "./support/company";
import { expect, PHONE } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { expectAccessible, shot } from "./support/inspect";
import { speakPseudo, untranslated } from "./support/languages";

const LAPTOP = { width: 1280, height: 800 };
const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

test.use({ viewport: LAPTOP });

const firstAction = (page: Page) => page.getByRole("link").filter({ has: page.locator(".primary") });

/** The controls that the window's lower edge runs through. */
const cutByFold = (page: Page) =>
  page.locator("main :is(a, button, input, select)").evaluateAll((controls) =>
    controls
      .filter((control) => {
        const { top, bottom } = control.getBoundingClientRect();
        return top < innerHeight && bottom > innerHeight;
      })
      .map((control) => control.outerHTML),
  );

/** How far the page can be scrolled, across and down. */
const overflow = (page: Page) =>
  page.evaluate(() => {
    const { scrollWidth, clientWidth, scrollHeight, clientHeight } = document.documentElement;
    return [scrollWidth - clientWidth, scrollHeight - clientHeight];
  });

/** The texts that stick out of their own box, or of the card that they are on. */
const spilt = (page: Page) =>
  page.locator("main :is(a, button, p, h2, strong):not(.clip)").evaluateAll((boxes) =>
    boxes
      .filter((box) => {
        const card = box.closest("li, .home-tile, .home-hero, .home-side, main").getBoundingClientRect();
        const range = new Range();
        range.selectNodeContents(box);
        const { left, right, width } = range.getBoundingClientRect();
        return width > 0 && (left < card.left - 1 || right > card.right + 1);
      })
      .map((box) => box.textContent),
  );

test("a newcomer is led to the lesson, without jargon, and can pass it by", async ({ page }) => {
  await page.goto("/");
  await expect(firstAction(page)).toHaveAttribute("href", "learn");
  await expect(page.getByText("You have the place to yourself")).toBeVisible();
  await expect(page.locator("main")).not.toContainText(/rated|ranked|Versus|Casual|kicks/i);
  await shot(page, "home-newcomer");
  expect(await overflow(page)).toEqual([0, 0]);
  await expectAccessible(page);

  await page.getByRole("button", { name: "I have played before" }).click();
  await page.reload();
  await expect(firstAction(page)).toHaveAttribute("href", "quick");
  await expect(page.getByRole("link", { name: "Lesson" })).toHaveAttribute("href", "learn");
  await expect(page.getByRole("link", { name: "Admin" })).toHaveCount(0);
  await shot(page, "home-empty");
  expect(await overflow(page)).toEqual([0, 0]);

  await page.getByRole("button", { name: "Play Mason" }).click();
  await expect(page.getByRole("list", { name: "Boards" })).toContainText("Mason");
});

test("a round on their profile ends a newcomer's lesson", async ({ page, server }) => {
  await page.goto("/");
  await expect(firstAction(page)).toHaveAttribute("href", "learn");
  const { winner } = await playDuel(server, ["Ada", "Ben"]);
  await signIn(page, server, winner.token);
  await page.goto("/");
  await expect(firstAction(page)).toHaveAttribute("href", "quick");
});

test("a phone shows the first action and every choice, and its fold cuts nothing", async ({
  server,
  newPerson,
}) => {
  const page = await newPerson(SMALL_PHONE);
  await page.goto(server.url);
  for (const state of ["newcomer", "player"]) {
    if (state === "player") await page.getByRole("button", { name: "I have played before" }).click();
    await expect(firstAction(page)).toBeInViewport({ ratio: 1 });
    await shot(page, `phone-home-${state}`);
    for (const choice of ["Quick match", "Play a bot", "Create a room", "Play alone"]) {
      await expect(page.getByText(choice, { exact: true })).toBeInViewport({ ratio: 1 });
    }
    expect(await cutByFold(page)).toEqual([]);
  }
  await expectAccessible(page);
});

test.describe("a club's server", () => {
  test.use({ restartable: true });
  const NAME = "Tuesday <b>Club</b>";
  const NOTICE = "The cup starts at <i>eight</i>.";

  test.beforeEach(async ({ server }) => {
    await server.stop();
    await server.start("--server-name", NAME, "--notice", NOTICE);
    await server.createRoom({ public: true, title: "Lunch" });
    await operate(server, "standing-rooms", { title: "Lounge", settings: { seats: 8 } });
  });

  test("shows its name, its notice and its standing room, and a moderator their page", async ({
    visitor,
    page,
    server,
    newOpponent,
  }) => {
    const busy = await server.createRoom({ public: true, title: "Sprinters" });
    await newOpponent(busy.code, "Grace");
    await visitor("Linus");
    await comeHome(page, server, "Ada");
    await post(server, await tokenOf(page), "me/name", { name: "Ada" });
    await operate(server, `players/${await idOf(server, await tokenOf(page))}`, { moderator: true });
    await page.reload();
    await expect(page.getByText(NAME)).toBeVisible();
    await expect(page.getByText(NOTICE)).toBeVisible();
    await expect(page.getByRole("link", { name: "Admin" })).toHaveAttribute("href", "admin");
    await expect(people(page)).toHaveCount(2);
    const rooms = page.getByRole("region", { name: "Public rooms" }).getByRole("listitem");
    await expect(rooms.first()).toContainText(/Lounge.*0 of 8 seats · always open/);
    await shot(page, "home-club");
    expect(await overflow(page)).toEqual([0, 0]);
    await expectAccessible(page);

    await page.getByRole("button", { name: "Join Lounge" }).click();
    await expect(page.locator(".room")).toHaveAttribute("data-phase", "lobby");
  });

  test("bears longer words, with a challenge on show", async ({ visitor, server, newPerson }) => {
    for (const options of [{ viewport: LAPTOP }, SMALL_PHONE]) {
      const page = await newPerson(options);
      await speakPseudo(page);
      const rival = await visitor("Linus");
      await page.goto(server.url);
      await expect(page.locator(".people li a").getByText("Linus").first()).toBeVisible();
      await shot(page, `home-pseudo-newcomer-${options.viewport.width}`);
      expect(await spilt(page)).toEqual([]);
      await expect(page.getByRole("heading", { level: 1 })).toBeInViewport({ ratio: 1 });

      await page.locator(".home-hero > button").click();
      const to = await idOf(server, await tokenOf(page));
      await expect(() => post(server, rival.token, "challenges", { to, name: "Linus" })).toPass();
      await expect(page.locator(".challenge")).toBeVisible();
      await shot(page, `home-pseudo-${options.viewport.width}`);
      expect(await spilt(page)).toEqual([]);
      expect((await overflow(page))[0]).toBe(0);
      expect(await untranslated(page, [NAME, NOTICE, "Linus", "Lounge", "Lunch"])).toEqual([]);
    }
  });
});
