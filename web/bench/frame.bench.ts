// Prints the page's script time per frame, in rounds against the real server's bots.
// If ROWFALL_BASELINE names another binary, it takes turns with this checkout. Each runs ROWFALL_REPEATS times.
// A case then fails if its frames cost more than MAX_RATIO times the baseline's.
import { resolve } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { presetPrefs } from "../e2e/support/duel";
import { expect, test } from "../e2e/support/fixtures";
import { shot } from "../e2e/support/inspect";
import { Player } from "../e2e/support/player";
import { enter, ready } from "../e2e/support/visit";
import { giveOwnCore } from "./core";
import { medianRatio, report } from "./report";
import { measure, type Timing, timeFrames } from "./timing";

/** The budget, against the first release. */
const MAX_RATIO = 1.1;

const BASELINE = process.env.ROWFALL_BASELINE;
const REPEATS = Number(process.env.ROWFALL_REPEATS || 5);
if (!Number.isInteger(REPEATS) || REPEATS < 1)
  throw new Error("ROWFALL_REPEATS must be a whole number from 1");

/** Garbage that comes late and slowly, so that the player outlasts the strongest bot. */
const SURVIVABLE = { garbage_delay: 300, garbage_cap: 1 };

/** A crowd is measured for some 500 frames, so that its p99 is the fifth or sixth worst. */
const CASES = [
  { name: "duel", seats: 2, plays: true, warmUpMs: 2000, measureMs: 4000 },
  { name: "duel, big attacks", seats: 2, plays: true, fierce: true, warmUpMs: 3000, measureMs: 9000 },
  { name: "100 seats, playing", seats: 100, plays: true, warmUpMs: 4000, measureMs: 9000 },
  { name: "100 seats, watching", seats: 100, plays: false, warmUpMs: 4000, measureMs: 9000 },
];

test.use({ fullFrameRate: true });

/** Declares one round, and adds its timing to the others of its build. */
function round(
  { name, seats, plays, fierce = false, warmUpMs, measureMs }: (typeof CASES)[number],
  build: string,
  timings: Timing[],
) {
  test(build, async ({ page, server, newOpponent }) => {
    await page.addInitScript(timeFrames);
    // Effects are at their default. Figures are on, since the first release always drew them.
    await presetPrefs(page, { showFigures: true });
    const player = new Player(page);
    const room = await server.createRoom({ settings: { seats, ...(fierce && SURVIVABLE) } });
    const host = await newOpponent(room.code, "Host", { role: "spectator", host_key: room.host_key });
    await enter(page, room.url, "Ada", plays ? "Join" : "Watch");
    await giveOwnCore(page);
    for (const level of [fierce ? 5 : 3, 1, 2, 4, 5].slice(0, seats - 1)) {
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
    await sleep(warmUpMs);
    const bigAttack = () => [...player.frames.boards.values()].some(({ last }) => last?.attack >= 4);
    let struck = false;
    const lookout = fierce && setInterval(() => (struck ||= bigAttack()), 20);
    timings.push(await measure(page, measureMs));
    clearInterval(lookout);
    if (fierce && !struck) throw new Error("no big attack was measured");
    if (player.frames.last.result) throw new Error("the round ended before it was measured");
    await shot(page, `bench ${name}, ${build}`);
    measured = true;
    await playing;
  });
}

for (const scenario of CASES) {
  test.describe
    .serial(scenario.name, () => {
      const timings = { checkout: [], baseline: [] };
      const builds = BASELINE ? ["checkout", "baseline"] : ["checkout"];
      for (let repeat = 1; repeat <= REPEATS; repeat++) {
        // Neither always goes first, in case the machine drifts.
        for (const build of repeat % 2 ? builds : builds.toReversed()) {
          test.describe(`run ${repeat}`, () => {
            if (build === "baseline") test.use({ binary: resolve(BASELINE) });
            round(scenario, build, timings[build]);
          });
        }
      }
      test("report", () => {
        const { checkout, baseline } = timings;
        console.log(`\n${report(scenario.name, checkout, baseline)}\n`);
        if (!BASELINE) return;
        for (const figure of ["mean", "script"] as const) {
          expect
            .soft(medianRatio(figure, checkout, baseline), `the ratio of ${figure}`)
            .toBeLessThanOrEqual(MAX_RATIO);
        }
      });
    });
}
