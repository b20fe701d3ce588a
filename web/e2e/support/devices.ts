// Devices and states that a headless browser lacks.
import type { Page } from "@playwright/test";

/** Emulates a gamepad of the standard mapping, in each page that is loaded from now on. */
export async function plugInPad(page: Page) {
  await page.addInitScript(() => {
    const pad = { buttons: Array.from({ length: 17 }, () => ({ pressed: false })), axes: [0, 0, 0, 0] };
    const port = { pad, plugged: true, onRead: () => {} };
    navigator.getGamepads = () => {
      port.onRead();
      return [null, port.plugged ? pad : null];
    };
    Object.assign(window, { port });
  });
  /** Changes the pad, and waits until the page has read it. */
  const change = (change: object) =>
    page.evaluate(({ button, pressed, axes, plugged = true }) => {
      const { port } = window;
      if (button !== undefined) port.pad.buttons[button].pressed = pressed;
      if (axes) port.pad.axes = axes;
      port.plugged = plugged;
      return new Promise<void>((resolve) => {
        port.onRead = resolve;
      });
    }, change);
  return {
    hold: (button: number) => change({ button, pressed: true }),
    async press(button: number) {
      await change({ button, pressed: true });
      await change({ button, pressed: false });
    },
    tilt: (x: number, y: number) => change({ axes: [x, y, 0, 0] }),
    /** Sets a tenth axis, as which some pads report their D-pad. */
    hat: (value: number) => change({ axes: [...Array(9).fill(0), value] }),
    unplug: () => change({ plugged: false }),
  };
}

export const PAD = {
  a: 0,
  b: 1,
  x: 2,
  y: 3,
  lb: 4,
  rt: 7,
  back: 8,
  start: 9,
  r3: 11,
  up: 12,
  down: 13,
  left: 14,
  right: 15,
};

/** Touches through Chromium's own input pipeline, with set timestamps so that a busy machine changes no gesture. */
export async function touchScreen(page: Page) {
  const cdp = await page.context().newCDPSession(page);
  const send = (type: string, touchPoints: object[], ms = Date.now()) =>
    cdp.send("Input.dispatchTouchEvent", { type, touchPoints, timestamp: ms / 1000 });
  return {
    send,
    /** Moves a finger from a point by (dx, dy) in a time, and lifts it. With no distance, that is a tap. */
    async stroke({ x, y }: { x: number; y: number }, dx = 0, dy = 0, ms = 40) {
      const start = Date.now() - ms;
      await send("touchStart", [{ x, y }], start);
      for (const part of dx || dy ? [0.5, 1] : []) {
        await send("touchMove", [{ x: x + dx * part, y: y + dy * part }], start + ms * part);
      }
      await send("touchEnd", [], start + ms);
    },
  };
}

/**
 * Headless Chromium never hides a tab, so this emulates one: the page is told that it is hidden, and gets no
 * animation frames until the returned function shows it again.
 */
export async function hideTab(page: Page) {
  const show = await page.evaluateHandle(() => {
    const request = requestAnimationFrame;
    const waiting = [];
    const setHidden = (value: boolean) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    };
    window.requestAnimationFrame = (callback) => -waiting.push(callback);
    setHidden(true);
    return () => {
      window.requestAnimationFrame = request;
      setHidden(false);
      for (const callback of waiting) request(callback);
    };
  });
  return () => show.evaluate((call) => call());
}

/**
 * Gives every player a good line, in each page that is loaded from now on. On loopback a ping measures how busy the
 * machine is, and a slow one is drawn unasked, in space that the name would have.
 */
export function pinPings(page: Page) {
  return page.addInitScript(() => {
    const { parse } = JSON;
    JSON.parse = (text, reviver) => {
      const value = parse(text, reviver);
      return value?.type === "pings" ? { ...value, ms: value.ms.map((ms) => ms && 20) } : value;
    };
  });
}
