import { setTimeout as sleep } from "node:timers/promises";
import { hideTab } from "./support/devices";
import { expect, test } from "./support/fixtures";
import { enter } from "./support/visit";

const HIDDEN_MS = 600_000;

test("a tab that is hidden in a lobby for ten minutes stays connected", async ({
  page,
  server,
  newOpponent,
}) => {
  test.setTimeout(HIDDEN_MS + test.info().timeout);
  const room = await server.createRoom();
  let sockets = 0;
  page.on("websocket", () => sockets++);
  await enter(page, room.url, "Ada");

  const show = await hideTab(page);
  await sleep(HIDDEN_MS);
  const ben = await newOpponent(room.code, "Ben");
  expect((await ben.next("room")).players[0]).toMatchObject({ name: "Ada", connected: true });
  await show();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("Ben");
  expect(sockets).toBe(1);
});
