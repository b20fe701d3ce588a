// The gamepad is emulated, at navigator.getGamepads.
import { PAD, plugInPad } from "./support/devices";
import { presetPrefs, test } from "./support/duel";
import { expect } from "./support/fixtures";
import { expectPhase } from "./support/visit";

test("a round is played by gamepad, from Ready to the rematch", async ({ page, duel }) => {
  await presetPrefs(page, { das: 50, arr: 0 });
  const pad = await plugInPad(page);
  await duel.enter();
  await pad.press(PAD.start);
  await expectPhase(page, "playing");

  await pad.press(PAD.lb);
  await pad.press(PAD.b);
  await duel.expect({ rot: 1 });
  expect(duel.board().hold).toBeGreaterThan(0);
  await pad.press(PAD.x);
  await duel.expect({ rot: 3 });

  await pad.tilt(0.9, 0.2);
  await duel.expect({ side: "right" });
  await pad.tilt(0.3, 0); // a worn stick does not come back to the centre
  await pad.press(PAD.up);
  await pad.press(PAD.a);
  await duel.expect({ pieces: 1, rot: 3, side: "middle" });

  await pad.hold(PAD.left);
  await duel.expect({ side: "left" });
  await pad.unplug();
  await page.keyboard.press("Space");
  await page.keyboard.press("x");
  await duel.expect({ pieces: 2, rot: 1, side: "middle" });

  while (!duel.board().end) {
    const { pieces } = duel.board();
    await pad.press(PAD.y);
    await duel.expect({ pieces: pieces + 1 });
  }
  const rematch = page.getByRole("button", { name: /^Rematch/ });
  await expect(rematch).toBeVisible();
  await pad.press(PAD.start);
  await expect(rematch).toBeHidden();
});

test("a gamepad works the menus, from the home page into a game and through its pause", async ({ page }) => {
  const pad = await plugInPad(page);
  const choose = async (name: string | RegExp) => {
    const button = page.getByRole("button", { name });
    const focused = () => button.evaluate((element) => element.matches(":focus-visible"));
    for (let presses = 0; !(await focused()); presses++) {
      expect(presses, `presses on the way to ${name}`).toBeLessThan(100);
      await pad.press(PAD.down);
    }
    await pad.press(PAD.a);
  };
  await page.goto("/");
  await choose("Create a room");
  await expect(page.getByRole("dialog")).toBeVisible();
  await pad.press(PAD.b);
  await expect(page.getByRole("dialog")).toBeHidden();

  await choose(/^Sprint/);
  await expectPhase(page, "playing");
  await pad.press(PAD.back);
  await expect(page.getByRole("heading", { name: "Paused" })).toBeFocused();
  await choose(/^Resume/);
  await expectPhase(page, "playing");
});

test("a D-pad that is one hat axis works in all four directions", async ({ page, duel }) => {
  const [REST, UP, RIGHT, DOWN, LEFT] = [9 / 7, -1, -3 / 7, 1 / 7, 5 / 7];
  await presetPrefs(page, { das: 50, arr: 0, softDrop: "instant" });
  const pad = await plugInPad(page);
  await duel.start();
  for (const [position, board] of [
    [REST, { side: "middle" }],
    [LEFT, { side: "left" }],
    [RIGHT, { side: "right" }],
    [UP, { pieces: 1 }],
  ]) {
    await pad.hat(position);
    await duel.expect(board);
  }
  await pad.hat(DOWN);
  await expect.poll(() => duel.board().y).toBeLessThan(5);
});
