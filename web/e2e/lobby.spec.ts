import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { button, confirm } from "./support/hosting";
import { DESKTOP, expectRoomToFit, SMALL_PHONE } from "./support/layout";
import { enter, expectPhase, ready } from "./support/visit";

test.use({ viewport: DESKTOP });

const seats = (page) => page.getByRole("list", { name: "Seats" }).getByRole("listitem");

test("a lobby shows all of 24 players at once", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { seats: 24, teams: 2 } });
  await enter(page, room.host_url, "Ada");
  for (let i = 1; i < 24; i++) await newOpponent(room.code, `Player of long name ${i}`);
  await newOpponent(room.code, "Eve", { role: "spectator" });
  await expect(seats(page).locator("bdi")).toHaveCount(24);
  await expect(page.getByText("1 watching")).toBeVisible();
  await expectRoomToFit(page);
  for (const seat of await seats(page).all()) await expect(seat).toBeInViewport({ ratio: 1 });
  await expect(button(page, /^Ready/)).toBeInViewport({ ratio: 1 });
});

test("two players fill a lobby, and the chat grows with its lines", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom();
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  await expect(seats(page).last()).toContainText("Ben");
  const { width, height } = await seats(page).last().boundingBox();
  expect((2 * width * height) / (DESKTOP.width * DESKTOP.height)).toBeGreaterThan(0.4);

  const chatHeight = async () => (await page.getByRole("region", { name: "Chat" }).boundingBox()).height;
  const silent = await chatHeight();
  expect(silent).toBeLessThan(80);
  ben.send({ type: "chat", text: "a long line of chat ".repeat(6) });
  await expect.poll(chatHeight).toBeGreaterThan(silent);
});

test("a phone has Ready in view, and the host's tools behind one control", async ({
  server,
  newPerson,
  newOpponent,
}) => {
  const page = await newPerson(SMALL_PHONE);
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 24 } });
  await enter(page, room.host_url, "Ada");
  for (let i = 1; i < 20; i++) (await newOpponent(room.code, `Player ${i}`)).ready();
  const tools = button(page, /^(Start now|Hold start|Add a bot|Room settings|End match|Set score)$/);
  await expect(seats(page).locator("bdi")).toHaveCount(20);
  await expect(button(page, /^Ready/)).toBeInViewport({ ratio: 1 });
  await expect(tools).toHaveCount(0);
  await expectRoomToFit(page);

  await button(page, "Host tools").tap();
  await expect(tools).toHaveText(["Room settings", "Add a bot", "Start now", "Hold start"]);
  await button(page, "Host tools").tap();

  await ready(page);
  await expectPhase(page, "playing");
  await expect(tools).toHaveCount(0);
  await expectRoomToFit(page);
  await button(page, "Host tools").tap();
  await confirm(page, "Void round");
  await expect(tools).toHaveCount(0);
});
