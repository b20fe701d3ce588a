// Prints the page's script time per frame, in rounds against the real server's bots.
import { setTimeout as sleep } from "node:timers/promises";
import type { Page } from "@playwright/test";
import { test } from "../e2e/support/fixtures";
import { shot } from "../e2e/support/inspect";
import { Player } from "../e2e/support/player";
import { enter, ready } from "../e2e/support/visit";

test.use({ fullFrameRate: true });

const WARM_UP_MS = 8000;
const MEASURE_MS = 12_000;

const CASES = [
  { name: "duel", seats: 2, plays: true, targetMs: 2 },
  { name: "100 seats, playing", seats: 100, plays: true, targetMs: 8 },
  { name: "100 seats, watching", seats: 100, plays: false, targetMs: 8 },
];

/** Runs in the page: times frame callbacks and socket messages, and adds them up frame by frame. */
function timeFrames() {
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

/** A clock's mean and p99 include waiting for a busy processor, so the thread's own time stands beside them. */
async function measure(page: Page): Promise<string> {
  const devtools = await page.context().newCDPSession(page);
  await devtools.send("Performance.enable", { timeDomain: "threadTicks" });
  await page.evaluate(() => globalThis.frameCosts.clear());
  await sleep(MEASURE_MS);
  const costs = (await page.evaluate(() => [...globalThis.frameCosts.values()])).sort((a, b) => a - b);
  const { metrics } = await devtools.send("Performance.getMetrics");

  const mean = costs.reduce((sum, cost) => sum + cost) / costs.length;
  const p99 = costs[Math.floor(costs.length * 0.99)];
  const cpu = (metrics.find(({ name }) => name === "ScriptDuration").value * 1000) / costs.length;
  return `mean ${mean.toFixed(2)} ms, p99 ${p99.toFixed(2)} ms, all script ${cpu.toFixed(2)} ms of CPU, over ${costs.length} frames`;
}

for (const { name, seats, plays, targetMs } of CASES) {
  test(name, async ({ page, server, newOpponent }) => {
    await page.addInitScript(timeFrames);
    const player = new Player(page);
    const room = await server.createRoom({ settings: { seats } });
    const host = await newOpponent(room.code, "Host", { role: "spectator", host_key: room.host_key });
    await enter(page, room.url, "Ada", plays ? "Join" : "Watch");
    for (const level of [3, 1, 2, 4, 5].slice(0, seats - 1)) {
      host.send({ type: "add_bot", level, count: Math.ceil(seats / 5) });
    }
    await host.next("room", ({ players }) => players.length === seats);
    if (plays) await ready(page);
    else host.send({ type: "start_now" });
    await player.frames.untilPlaying();

    let measured = false;
    const playing = (async () => {
      while (plays && !measured && !player.frames.own.end) {
        const { pieces } = player.frames.own;
        await player.playUntil((board) => board.pieces > pieces, { well: false });
      }
    })();
    await sleep(WARM_UP_MS);
    const report = await measure(page);
    if (player.frames.last.result) throw new Error("the round ended before it was measured");
    await shot(page, `bench ${name}`);
    measured = true;
    await playing;
    console.log(`${name} (target ${targetMs} ms a frame): ${report}`);
  });
}
