import type { Page } from "@playwright/test";
import { expect, LONG, PHONE, test } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { PATIENCE_MS } from "./support/until";

test.use(SMALL_WINDOW);

const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name });
const searching = (page: Page) => page.getByText("Nobody else is searching");
const rating = (page: Page) => page.getByRole("status").filter({ hasText: "Your rating" });

/** Searches over a bare socket, and returns the seat that is found. */
async function findSeat(newOpponent) {
  return (await newOpponent("quick", "Ben")).next("matched");
}

test("a quick match is found, played to its end and rated", async ({ page, context, newOpponent }) => {
  await page.goto("/");
  await page.getByRole("link", { name: "Quick match" }).click();
  await expect(searching(page)).toBeVisible();
  await expect(page.getByText(/^Opponents/)).not.toContainText("1400 to 1600");
  await shot(page, "quick-search");
  await expectAccessible(page);

  const { code, seat_key } = await findSeat(newOpponent);
  await expect(page.getByText("Waiting for Ben to arrive")).toBeVisible();
  expect(new URL(page.url()).hash).toBe("");
  await shot(page, "quick-found");
  const ben = await newOpponent(code, "Ben", { seat_key });
  await ben.topOut();
  await ben.next("start", ({ number }) => number === 2);
  await ben.topOut();

  await expect(page.getByRole("heading", { name: "You win", exact: true })).toBeVisible();
  await expect(rating(page)).toHaveText(/Your rating 1650 \+150/);
  await expect(button(page, /Rematch|Ready|Queue|Room settings/)).toHaveCount(0);
  await shot(page, "quick-won");
  await expectAccessible(page);

  const [replay] = await Promise.all([
    context.waitForEvent("page"),
    page.getByRole("link", { name: "Watch the replay" }).click(),
  ]);
  await expect(replay.getByRole("list", { name: "Boards" })).toContainText("Ben");
  await replay.close();

  const [search] = await Promise.all([page.waitForEvent("websocket"), button(page, "Find another").click()]);
  await expect(searching(page)).toBeVisible();
  await Promise.all([search.waitForEvent("close"), button(page, "Cancel").click()]);
  const next = await newOpponent("quick", "Cy");
  await next.next("searching", ({ others, seconds }) => others === 0 && seconds > 0);

  await page.goto("/me");
  await expect(page.getByRole("img", { name: /^Rating: .*1,?650/ })).toBeVisible();
});

test("leaving a quick match is asked about, and loses it", async ({ page, server, newPerson }) => {
  const phone = await newPerson(PHONE);
  await phone.goto(`${server.url}/quick`);
  await expect(searching(phone)).toBeVisible();
  await shot(phone, "phone-quick-search");
  await page.goto("/quick");
  // Until the phone has come too, nothing is at stake and Leave asks nothing.
  await expect(page.locator("[data-phase]")).toHaveAttribute("data-phase", /countdown|playing/);
  await button(page, "Leave").click();
  await shot(page, "quick-leave");
  await button(page, "Leave and lose").click();

  await expect(phone.getByRole("heading", { name: "You win" })).toBeVisible();
  await expect(rating(phone)).toHaveText(/\d{4}/);
  await shot(phone, "phone-quick-won");
  await page.getByRole("link", { name: "Profile" }).click();
  await expect(page.getByRole("list", { name: "Rating and bests" })).toContainText(
    /Rating1[0-4]\d\d.*1 played/,
  );
});

test.describe(() => {
  test.use({ restartable: true });

  test("a search comes back after a restart, and stops when another tab takes it over", async ({
    page,
    server,
    context,
  }) => {
    await page.goto("/quick");
    await expect(searching(page)).toBeVisible();
    await server.stop();
    await expect(page.getByText("Reconnecting by itself")).toBeVisible();
    await server.start();
    await expect(searching(page)).toBeVisible();

    await (await context.newPage()).goto("/quick");
    await expect(page.getByText("You are searching in another tab")).toBeVisible();
  });
});

/** Tells the page what the server would say if its search had begun some seconds earlier. */
async function hurrySearch(page: Page, seconds: number) {
  await page.routeWebSocket(/\/ws\/quick/, (socket) => {
    socket.connectToServer().onMessage((text) => {
      const message = JSON.parse(String(text));
      if (message.type === "searching") message.seconds += seconds;
      if (message.seconds >= 15) message.bot_level ??= 2;
      socket.send(JSON.stringify(message));
    });
  });
}

test("an unrated bot is offered after 15 s", async ({ page }) => {
  if (!LONG) await hurrySearch(page, 14);
  const frames = new Frames(page);
  await page.goto("/quick");
  const offer = button(page, "Play a level 2 bot");
  await expect(offer).toBeVisible({ timeout: 15_000 + PATIENCE_MS });
  expect(await page.getByRole("timer").textContent()).not.toMatch(/^0:(0\d|1[0-4])/);
  await shot(page, "quick-bot");
  await offer.click();
  await frames.untilPlaying();
  expect(frames.last.room.rated).toBeFalsy();
  expect(frames.last.start.players[1].bot).toBe(2);
});

test("an opponent who never arrives costs nothing", async ({ page, server, newOpponent }) => {
  await page.goto("/quick");
  const { code } = await findSeat(newOpponent);
  await expect(page.getByText("Waiting for Ben to arrive")).toBeVisible();
  // The room closes by itself after 20 s.
  if (!LONG) await server.closeRoom(code);
  await expect(page.getByRole("heading", { name: "did not arrive" })).toBeVisible({
    timeout: 20_000 + PATIENCE_MS,
  });
  await shot(page, "quick-no-show");
  await button(page, "Find another").click();
  await expect(page.getByText("Your rating is 1500")).toBeVisible();
});
