import { setTimeout as sleep } from "node:timers/promises";

/** How long to wait for anything. It only tells a hang from a busy machine, and says nothing of speed. */
export const PATIENCE_MS = 40_000;

/** Waits for a condition in this process. `expect.poll` makes a step of each look, which is too dear this often. */
export async function until(check: () => unknown, what = String(check)) {
  const deadline = performance.now() + PATIENCE_MS;
  while (!check()) {
    if (performance.now() > deadline) throw new Error(`gave up waiting for ${what}`);
    await sleep(10);
  }
}
