import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { Frames } from "./support/frames";
import { expectAccessible, SMALL_WINDOW, shot } from "./support/inspect";
import { lockedRows } from "./support/pixels";
import { enter, expectPhase, ready } from "./support/visit";

test.use({ ...SMALL_WINDOW, restartable: true });

for (const signal of ["SIGTERM", "SIGKILL"] as const) {
  test(`a round goes on through ${signal} and a new start`, async ({ page, server, newOpponent }) => {
    const room = await server.createRoom({ settings: WEIGHTLESS });
    const frames = new Frames(page);
    const drop = async () => {
      const before = frames.own.pieces;
      await page.keyboard.press("Space");
      await frames.until(() => frames.own.pieces === before + 1);
    };
    await enter(page, room.url, "Ada");
    const ben = await newOpponent(room.code, "Ben");
    ben.ready();
    await ready(page);
    await expectPhase(page, "playing");
    ben.act("left_wall", "hard");
    await frames.until(() => frames.boards.get(1)?.pieces === 1);
    await drop();
    const saved = [frames.rows(0), frames.rows(1)];

    // A crash may lose the last 2 s, so the next piece is confirmed, and most likely forgotten.
    const { tick } = frames.own;
    if (signal === "SIGKILL") await frames.until(() => frames.own.tick > tick + 150);
    await drop();
    const confirmed = [frames.rows(0), frames.rows(1)];
    await server.stop(signal);
    await expect(page.getByRole("alert")).toContainText("Reconnecting");
    const phases = await page.locator("[data-phase]").evaluateHandle((element: HTMLElement) => {
      const seen = [];
      new MutationObserver(() => seen.push(element.dataset.phase)).observe(element, { attributes: true });
      return seen;
    });
    await server.start();

    await expect(page.getByText("Waiting for Ben to reconnect")).toBeVisible();
    await shot(page, "restart-waiting");
    await expectAccessible(page);
    const back = await newOpponent(room.code, "Ben", { token: ben.last.welcome.token });
    await expectPhase(page, "playing");
    expect(await phases.jsonValue()).toEqual(["paused", "countdown", "playing"]);
    const restored = [frames.rows(0), frames.rows(1)];
    expect(signal === "SIGTERM" ? [confirmed] : [saved, confirmed]).toContainEqual(restored);
    await expect.poll(async () => [await lockedRows(page, 0), await lockedRows(page, 1)]).toEqual(restored);

    await drop();
    await expect.poll(() => lockedRows(page, 0)).toEqual(frames.rows(0));
    const { pieces } = frames.own;
    back.send({ type: "input", seq: 2, actions: Array(24).fill("hard") });
    await expect(page.getByRole("heading", { name: "You win" })).toBeVisible();
    expect(frames.last.result).toMatchObject({
      round: ben.last.start.round,
      standings: [{ name: "Ada", pieces }, {}],
    });

    // The server opens only a replay that verifies.
    await page.goto(await page.getByRole("link", { name: "Watch the replay" }).getAttribute("href"));
    await expect(page.getByRole("list", { name: "Boards" })).toContainText("Ada");
  });
}
