// The phone is Chromium's emulation of one.
import { touchScreen } from "./support/devices";
import { presetPrefs, test } from "./support/duel";
import { expect, PHONE } from "./support/fixtures";
import { expectAccessible, shot } from "./support/inspect";
import { expectPhase } from "./support/visit";

test.use(PHONE);

const LEFT = { x: 100, y: 380 };
const RIGHT = { x: 290, y: 380 };

async function expectStill(page) {
  const view = await page.evaluate(() => [
    visualViewport.scale,
    visualViewport.pageLeft,
    visualViewport.pageTop,
  ]);
  expect(view).toEqual([1, 0, 0]);
}

async function dropUntilOut(page, duel, drop: () => Promise<void>) {
  while (!duel.board().end) {
    const { pieces } = duel.board();
    await drop();
    await duel.expect({ pieces: pieces + 1 });
  }
  await expectPhase(page, "lobby");
}

test("a round is played to its end by gestures", async ({ page, duel }) => {
  await duel.start();
  const { stroke, send } = await touchScreen(page);
  const cell = (await page.locator("[data-own]").boundingBox()).width / 10;

  await stroke(LEFT, 0, -120);
  await expect.poll(() => duel.board().hold).toBeGreaterThan(0);
  const { x, y } = duel.board();
  await stroke(LEFT, cell * 2.5, 0, 200);
  await duel.expect({ x: x + 2, rot: 0 });
  await stroke(LEFT, 0, cell * 3.5, 600);
  await expect.poll(() => duel.board().y).toBeLessThanOrEqual(y - 3);

  await stroke(RIGHT);
  await stroke(RIGHT);
  await duel.expect({ rot: 2, pieces: 0 });
  await send("touchStart", [RIGHT]);
  await send("touchCancel", []);
  await stroke(LEFT);
  await duel.expect({ rot: 1 });

  const fingers = (gap: number) => [-gap, gap].map((dx, id) => ({ id, x: 195 + dx, y: 380 }));
  await send("touchStart", fingers(20));
  for (const gap of [60, 120]) await send("touchMove", fingers(gap));
  await send("touchEnd", []);
  await expectStill(page);

  await dropUntilOut(page, duel, () => stroke(LEFT, 0, 80));
  await expectStill(page);
});

test("a round is played to its end by on-screen buttons, either way up", async ({ page, duel }) => {
  await presetPrefs(page, { touch: "buttons", das: 50, arr: 0 });
  await duel.start();
  const { stroke, send } = await touchScreen(page);
  const button = (name: string) => page.getByRole("button", { name, exact: true });
  const centre = async (name: string) => {
    const { x, y, width, height } = await button(name).boundingBox();
    return { x: x + width / 2, y: y + height / 2 };
  };
  const tap = async (name: string) => stroke(await centre(name));

  await tap("Hold");
  await tap("Turn right");
  await tap("Turn right");
  await duel.expect({ rot: 2 });
  expect(duel.board().hold).toBeGreaterThan(0);

  const thumb = { id: 0, ...(await centre("Move left")) };
  await send("touchStart", [thumb]);
  await duel.expect({ side: "left" });
  await send("touchStart", [thumb, { id: 1, ...(await centre("Hard drop")) }]);
  await duel.expect({ pieces: 1, side: "left" });
  await shot(page, "touch-portrait");
  await send("touchCancel", []);
  await tap("Hard drop");
  await tap("Turn left");
  await duel.expect({ pieces: 2, rot: 3, side: "middle" });
  await expect(page.locator(".touch-buttons .down")).toHaveCount(0);
  await expectAccessible(page);

  await page.setViewportSize({ width: 844, height: 390 });
  await expect(async () => {
    const field = await page.locator("[data-own]").boundingBox();
    expect((await centre("Move right")).x).toBeLessThan(field.x);
    expect((await centre("Turn left")).x).toBeGreaterThan(field.x + field.width);
    expect(field.y + field.height).toBeLessThanOrEqual(390);
  }).toPass();
  await shot(page, "touch-landscape");
  const drop = await centre("Hard drop");
  await dropUntilOut(page, duel, () => stroke(drop));
  await expectStill(page);
});

test("over the buttons of a small phone, the own board comes first", async ({ page, duel }) => {
  await page.setViewportSize({ width: 360, height: 640 });
  await presetPrefs(page, { touch: "buttons" });
  await duel.start();
  await expect
    .poll(async () => (await page.locator("[data-own]").boundingBox())?.width)
    .toBeGreaterThanOrEqual(180);
  await shot(page, "touch-small-phone");
});
