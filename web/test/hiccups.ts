import { setTimeout as sleep } from "node:timers/promises";

const POLL_MS = 40;
/** Prediction is exact while the delay down and the stalls stay under 480 ms. The proxy takes 175 of those. */
const MAX_GAP_MS = 250;
/** How long after a hiccup a lock can still be disturbed by it. */
const REACH_MS = 2_000;

/**
 * Notes when a busy machine held up this process or the server for so long that the delay was no longer the
 * one under test.
 */
export class Hiccups {
  private readonly gaps: { from: number; to: number }[] = [];
  private heardAt = performance.now();

  async watch(port: number, until: AbortSignal): Promise<void> {
    while (!until.aborted) {
      await (await fetch(`http://127.0.0.1:${port}/healthz`)).text();
      const now = performance.now();
      if (now - this.heardAt > MAX_GAP_MS) this.gaps.push({ from: this.heardAt, to: now });
      this.heardAt = now;
      await sleep(POLL_MS);
    }
  }

  /** Whether the machine is known to have run smoothly up to a time. */
  smoothAt(time: number): boolean {
    const near = this.gaps.some(({ from, to }) => time > from && time < to + REACH_MS);
    return !near && time < this.heardAt;
  }
}
