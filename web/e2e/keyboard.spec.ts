import { setTimeout as sleep } from "node:timers/promises";
import { presetPrefs, test } from "./support/duel";
import { expect } from "./support/fixtures";
import { drawnRows } from "./support/pixels";
import { expectPhase } from "./support/visit";

test("held keys do what the player means, through distractions", async ({ page, duel }) => {
  const { keyboard } = page;
  await presetPrefs(page, { das: 50, arr: 0 });
  await duel.start();
  let pieces = 0;

  /** Drops the piece and turns the next. With an ARR of 0, a held direction has acted before that turn. */
  async function expectNextPiece(side: string) {
    await keyboard.press("Space");
    await keyboard.press("x");
    await duel.expect({ pieces: ++pieces, rot: 1, side });
  }

  await test.step("Right resumes after a tap of Left", async () => {
    await keyboard.down("ArrowRight");
    await duel.expect({ side: "right" });
    await keyboard.press("ArrowLeft");
    await expectNextPiece("right");
    await keyboard.up("ArrowRight");
  });

  // A headless window never loses the focus and is never hidden, so those two are emulated.
  const distractions = {
    "leaving the window": () => page.evaluate(() => dispatchEvent(new Event("blur"))),
    "hiding the tab": () =>
      page.evaluate(() => {
        for (const hidden of [true, false]) {
          Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
          document.dispatchEvent(new Event("visibilitychange"));
        }
      }),
    "opening the chat": async () => {
      await keyboard.press("t");
      await expect(page.locator("input:focus")).toBeVisible();
      await keyboard.type("x z");
      await expect(page.locator("input:focus")).toHaveValue("x z");
      await keyboard.press("Escape");
    },
    "opening the settings, with a click on a button that Space then leaves alone": async () => {
      await page.getByRole("button", { name: "Settings", exact: true }).click();
      await expect(page.getByRole("dialog")).toBeVisible();
      await keyboard.press("Escape");
      await expect(page.locator("dialog")).toHaveCount(0);
    },
  };
  for (const [name, distract] of Object.entries(distractions)) {
    await test.step(`a held key is let go on ${name}`, async () => {
      const [key, side] = pieces % 2 ? ["ArrowLeft", "left"] : ["ArrowRight", "right"];
      await keyboard.down(key);
      await duel.expect({ side });
      await distract();
      await expectNextPiece("middle");
      await keyboard.up(key);
    });
  }

  await test.step("Space, held while the system repeats it, drops one piece", async () => {
    // Two seconds of repeats, 30 ms apart. A slow machine only holds the key for longer.
    for (let repeats = 0; repeats < 66; repeats++) await Promise.all([keyboard.down("Space"), sleep(30)]);
    await keyboard.up("Space");
    await keyboard.press("z");
    await duel.expect({ pieces: pieces + 1, rot: 3 });
    await expect(page.getByRole("dialog")).toBeHidden();
  });
});

test("keys go by their place and show their true labels, on any layout", async ({ page, duel }) => {
  // The layouts are emulated: AZERTY by the browser's layout map, the rest by what the key events carry.
  await page.addInitScript(() => {
    const azerty = new Map(Object.entries({ KeyZ: "w", KeyA: "q" }));
    navigator.keyboard.getLayoutMap = async () => azerty;
  });
  await duel.start();
  const cdp = await page.context().newCDPSession(page);
  const type = async (code: string, key: string) => {
    for (const type of ["keyDown", "keyUp"]) await cdp.send("Input.dispatchKeyEvent", { type, code, key });
  };

  await type("KeyW", "z"); // where AZERTY has its Z, which is not bound
  await type("KeyZ", "w");
  await duel.expect({ rot: 3 });
  await type("KeyZ", "W"); // Caps Lock
  await duel.expect({ rot: 2 });
  await type("KeyX", "ч");
  await duel.expect({ rot: 3 });

  await page.getByRole("button", { name: "Settings", exact: true }).click();
  await page.getByRole("radio", { name: "Keys" }).check();
  for (const name of ["W from Turn left", "Q from Turn 180°", "Ч from Turn right"]) {
    await expect(page.getByRole("button", { name: `Remove ${name}` })).toBeVisible();
  }
});

test("buttons beside a warm-up board work by keyboard", async ({ page, duel }) => {
  const { keyboard } = page;
  await duel.enter();
  await page.getByRole("button", { name: "Warm up" }).click();
  const stop = page.getByRole("button", { name: "Stop" });
  const floor = async () => (await drawnRows(page, 0))[0];
  await expect.poll(floor).toBe("..........");

  await keyboard.press("Space");
  await expect.poll(floor).toMatch(/[A-Z]/);
  await expect(stop).toBeFocused();

  await keyboard.press("Shift+Tab");
  await keyboard.press("Tab");
  await keyboard.press("Space");
  await expect(stop).toBeHidden();
  await keyboard.press("Enter");
  await expect(stop).toBeVisible();
  await expectPhase(page, "lobby");

  await expect.poll(floor).toBe("..........");
  await keyboard.press("ArrowLeft");
  await keyboard.press("Enter");
  await expectPhase(page, "playing");
});

/** Runs in the page: replaces its clock and its frames with a screen that draws only when it is told to. */
function emulateScreen(hertz: number) {
  const callbacks = new Map();
  let [frame, now, id] = [0, 0, 0];
  Math.random = () => 0;
  performance.now = () => now;
  window.cancelAnimationFrame = (id) => callbacks.delete(id);
  window.requestAnimationFrame = (callback) => {
    callbacks.set(++id, callback);
    return id;
  };
  window.drawUntil = (time: number) => {
    for (; (frame * 1000) / hertz <= time; frame++) {
      now = (frame * 1000) / hertz;
      const due = [...callbacks.values()];
      callbacks.clear();
      for (const callback of due) callback(now);
    }
  };
  window.sendKey = (type: string, code: string, time: number, repeat = false) => {
    window.drawUntil(time);
    dispatchEvent(
      Object.defineProperty(new KeyboardEvent(type, { code, repeat }), "timeStamp", { value: time }),
    );
  };
}

for (const [hertz, systemRepeatMs] of [
  [30, 5],
  [60, 30],
  [144, 100],
]) {
  test(`repeat, gravity and lock delay keep their times on an emulated screen of ${hertz} Hz`, async ({
    page,
  }) => {
    await page.addInitScript(emulateScreen, hertz);
    await presetPrefs(page, { das: 100, arr: 80, softDrop: "instant", showFigures: true });
    await page.goto("/");
    await page.getByRole("button", { name: "Settings", exact: true }).click();
    // The stage learns its size in a frame of the real screen.
    await page
      .getByRole("dialog")
      .locator("canvas")
      .first()
      .evaluate((canvas) => new Promise<void>((done) => new ResizeObserver(() => done()).observe(canvas)));
    await page.getByRole("application").focus();
    const rowsAt = async (time: number) => {
      await page.evaluate((time) => drawUntil(time), time);
      return drawnRows(page, 0);
    };

    await page.evaluate((step) => {
      for (let time = 10; time < 180; time += step) sendKey("keydown", "ArrowLeft", time, time > 10);
      sendKey("keyup", "ArrowLeft", 180);
    }, systemRepeatMs);
    expect((await rowsAt(830))[19]).toBe(".iiii.....");
    expect((await rowsAt(870))[18]).toBe(".iiii.....");

    await page.evaluate(() => ["keydown", "keyup"].map((type) => sendKey(type, "ArrowDown", 1010)));
    expect((await rowsAt(1495))[19]).toBe("..........");
    expect((await rowsAt(1535))[19]).toBe("...jjj....");
  });
}

test("a key event without a timestamp, as iOS sends it, waits for DAS", async ({ page, duel }) => {
  await presetPrefs(page, { das: 333, arr: 0 });
  await duel.start();
  const { x } = duel.board();
  await page.evaluate(() => {
    for (const type of ["keydown", "keyup"]) {
      const event = new KeyboardEvent(type, { code: "ArrowLeft", bubbles: true, cancelable: true });
      document.body.dispatchEvent(Object.defineProperty(event, "timeStamp", { value: 0 }));
    }
  });
  await page.keyboard.press("z");
  await duel.expect({ x: x - 1, rot: 3 });
});
