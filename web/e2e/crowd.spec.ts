import { presetPrefs } from "./support/duel";
import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { fieldOf } from "./support/hosting";
import { SMALL_WINDOW } from "./support/inspect";
import { enter, expectPhase, ready } from "./support/visit";
import { recordWords } from "./support/words";

test.use(SMALL_WINDOW);

test("a player of a hundred, and then a watcher, see how many are left and who went out", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 100, garbage_delay: 300 } });
  await presetPrefs(page, { showFigures: true });
  const words = await recordWords(page);
  await enter(page, room.url, "Ada");
  const ben = await newOpponent(room.code, "Ben", { host_key: room.host_key });
  const cleo = await newOpponent(room.code, "Cleo");
  ben.send({ type: "add_bot", level: 1, count: 97 });
  ben.send({ type: "start_now" });
  await expect.poll(words).toContain("|1|0|0|of 100 left|");
  await ben.topOut();
  await expect.poll(words).toMatch(/\|9\|9\|of 100 left\|(Ben\|out|[^|]+\|KO\|Ben)\|/);
  await expect(page.locator("[data-own]")).toContainText("Ada: 0 lines");

  await page.goto(room.watch_url);
  await expect.poll(words).toContain("|9|9|of 100 left|");
  await cleo.topOut();
  await expect.poll(words).toMatch(/\|9\|8\|of 100 left\|(Cleo\|out|[^|]+\|KO\|Cleo)\|/);
});

test("a click picks the target, and a tap that turns the piece keeps it", async ({
  page,
  server,
  newOpponent,
}) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 3, targeting: "manual" } });
  const frames = new Frames(page);
  const targets = [];
  page.on("websocket", (socket) =>
    socket.on("framesent", ({ payload }) => {
      if (payload.includes('"target"')) targets.push(JSON.parse(String(payload)).seat);
    }),
  );
  await enter(page, room.url, "Ada");
  for (const rival of [await newOpponent(room.code, "Ben"), await newOpponent(room.code, "Cleo")])
    rival.ready();
  await ready(page);
  await expectPhase(page, "playing");
  await expect(page.getByText("Click a board to attack it")).toBeVisible();

  const click = async (seat: number) => {
    const { x, y, width, height } = await fieldOf(page, seat);
    await page.mouse.click(x + width / 2, y + height / 2);
  };
  await click(2);
  await frames.until(() => frames.own?.target === 2);
  await click(0);
  await click(1);
  await frames.until(() => frames.own.target === 1);
  await page.keyboard.press("v");
  await frames.until(() => frames.own.target === 2);
  expect(targets).toEqual([2, 1, 2]);
});
