// Times a page's script, frame by frame.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";

/** Milliseconds for each frame, but for the count of frames. */
export interface Timing {
  /** By the clock, so these include waiting for a busy processor. */
  mean: number;
  p99: number;
  /** The processor time of all script, key handlers and timers too. */
  script: number;
  /** The processor time of the page's whole thread, which shows work that has only left the script. */
  thread: number;
  frames: number;
}

/** Runs in the page: times frame callbacks and socket messages, and adds them up frame by frame. */
export function timeFrames() {
  const costs = new Map<number, number>();
  let frame = 0;
  const timed = (handler) => (argument) => {
    if (typeof argument === "number") frame = argument;
    const start = performance.now();
    handler(argument);
    costs.set(frame, (costs.get(frame) ?? 0) + performance.now() - start);
  };
  const request = requestAnimationFrame;
  globalThis.requestAnimationFrame = (callback) => request(timed(callback));
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(handler) {
      if (handler) this.addEventListener("message", timed(handler));
    },
  });
  globalThis.frameCosts = costs;
}

/** Watches a page that was opened with {@link timeFrames}. */
export async function measure(page: Page, ms: number): Promise<Timing> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.evaluate(() => globalThis.frameCosts.clear());
  await sleep(ms);
  const costs = await page.evaluate(() => [...globalThis.frameCosts.values()]);
  const { metrics } = await devtools.send("Performance.getMetrics");

  costs.sort((a, b) => a - b);
  const frames = costs.length;
  const perFrame = (metric: string) => (metrics.find(({ name }) => name === metric).value * 1000) / frames;
  return {
    mean: costs.reduce((sum, cost) => sum + cost) / frames,
    p99: costs[Math.floor(frames * 0.99)],
    script: perFrame("ScriptDuration"),
    thread: perFrame("TaskDuration"),
    frames,
  };
}
