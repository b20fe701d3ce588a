import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { button, dialog } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { enter, expectPhase, ready } from "./support/visit";

test.use(SMALL_WINDOW);

async function startDuel({ page, server, newOpponent }, settings = {}) {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, ...settings } });
  await page.goto("/");
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  ben.ready();
  await ready(page);
  await expectPhase(page, "playing");
  return { room, ben };
}

test("Leave and Back ask first while they would lose a match", async ({ page, server, newOpponent }) => {
  const { room, ben } = await startDuel({ page, server, newOpponent });
  const back = () => page.evaluate(() => history.back());
  const stay = () => dialog(page).getByRole("button", { name: "Cancel" }).click();
  await button(page, "Leave").dblclick({ delay: 50 });
  await stay();
  await back();
  await stay();
  await page.reload();
  await expectPhase(page, "playing");
  await back();
  await stay();
  expect(ben.last.result).toBeUndefined();

  await back();
  await expectAccessible(page);
  await button(page, "Leave and lose").click();
  await expect(button(page, "Play a bot")).toBeVisible();
  expect((await ben.next("result")).standings[1]).toMatchObject({ name: "Ada", end: "forfeit" });

  // Whoever comes in afterwards finds the lobby, and not a result that they did not stay for.
  await enter(page, room.url, "Ada");
  await expect(page.getByText("Ben won the last match.")).toBeVisible();
});

test("once the match is over, one press of Back leaves", async ({ page, server, newOpponent }) => {
  const { ben } = await startDuel({ page, server, newOpponent });
  await ben.topOut();
  await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
  await page.evaluate(() => history.back());
  await expect(button(page, "Play a bot")).toBeVisible();
});

test("the home page leads back to a match that is still on", async ({ page, server, newOpponent }) => {
  const { room } = await startDuel({ page, server, newOpponent });
  const token = await page.evaluate(() => localStorage["rowfall.token"]);
  const me = () => page.request.get("/api/v1/me", { headers: { "Rowfall-Key": token } });
  await expect.poll(async () => (await (await me()).json()).playing).toHaveLength(1);
  await page.goto("/");
  await button(page, `Back to your match in ${room.code}`).waitFor();
  await shot(page, "home-still-on");
  await button(page, `Back to your match in ${room.code}`).click();
  await expectPhase(page, "playing");
  await expect(page.locator("[data-own]")).toBeAttached();
});

test("a player sees that an opponent has dropped, and how long the seat is kept", async ({
  page,
  server,
  newOpponent,
}) => {
  const { room, ben } = await startDuel({ page, server, newOpponent });
  ben.drop();
  const note = page.locator(".absence");
  await expect(note).toHaveText(/^Ben has dropped. Seat kept for [1-6]\d s.$/);
  await shot(page, "opponent-dropped");
  await expectAccessible(page);
  await newOpponent(room.code, "Ben", { token: ben.last.welcome.token });
  await expect(note).toBeHidden();
});
