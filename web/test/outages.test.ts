// The client's session and prediction against the real server, over links that delay, stall and cut.
import { setTimeout as sleep } from "node:timers/promises";
import { effect } from "@preact/signals";
import { expect, onTestFinished, test, vi } from "vitest";
import { ACTIONS } from "../src/engine/state";
import type { Script } from "../src/net/wire";
import { Reel } from "../src/replay/reel";
import { dropOf } from "./contestant";
import { Duel } from "./duel";
import { LONG } from "./long";
import { storedPlayback } from "./playback";
import type { DelayingProxy } from "./proxy";
import { seededRandom } from "./random";
import { runServer } from "./server";

const FAULTS_A_LINK = LONG ? 40 : 5;
/** At the first two, the server locks pieces by itself during a stall. */
const GRAVITIES = [1_000_000, 300_000, 300_000, 20_000];
const PATIENCE = { timeout: 120_000, interval: 50 };

const server = runServer();

async function abuse(link: DelayingProxy, random: () => number) {
  for (let i = 0; i < FAULTS_A_LINK; i++) {
    await sleep(800 + 1_500 * random());
    const ms = 300 + 3_700 * random();
    link.stall(ms);
    await sleep(ms * random());
    if (random() < 0.4) link.cut();
  }
}

/** Each hard drop that the server played for a seat, found by playing its track again. */
function playedDrops(script: Script, seat: number): string[] {
  const index = script.round.standings.findIndex((standing) => standing.seat === seat);
  const drops = [];
  class Watched extends Reel {
    take(kind: number) {
      const { board } = this.at;
      if (ACTIONS[kind] === "hard" && board.piece)
        drops.push(`${script.round.round} ${dropOf(board, script.round.settings)}`);
      super.take(kind);
    }
  }
  new Watched(script, script.games[index], script.round.standings[index]);
  return drops;
}

async function playUnderAbuse(gravity_rate: number, seed: number) {
  const duel = new Duel();
  onTestFinished(() => duel.close());
  await duel.start(server.port, { seed, settings: { gravity_rate } });
  const rounds = new Set<string>();
  effect(() => void (duel.witness.result.value && rounds.add(duel.witness.result.value.round)));
  const phase = () => duel.witness.room.value?.phase;
  await vi.waitUntil(() => phase() === "playing", PATIENCE);

  await Promise.all(duel.proxies.map((link, i) => abuse(link, seededRandom(100 * seed + i))));
  const host = duel.players.map(({ session }) => session).find((session) => session.you.value.host);
  await vi.waitUntil(
    () => {
      if (phase() !== "lobby") host.send({ type: "end_match" });
      return phase() === "lobby";
    },
    { ...PATIENCE, interval: 500 },
  );

  const scripts = await Promise.all(
    [...rounds].map((id) => storedPlayback(`http://127.0.0.1:${server.port}`, id)),
  );
  return duel.players.map((player) => {
    const { seat } = player.session.round.value;
    const played = scripts.flatMap((script) => playedDrops(script, seat));
    return { played, made: player.drops };
  });
}

test("no piece is dropped where its player did not put it", { timeout: 900_000 }, async ({ annotate }) => {
  const games = (await Promise.all(GRAVITIES.map((gravity, i) => playUnderAbuse(gravity, 700 + i)))).flat();
  const played = games.flatMap((game) => game.played).length;
  const withheld = games.flatMap((game) =>
    [...game.made].filter((drop) => !game.played.includes(drop)),
  ).length;
  await annotate(JSON.stringify({ played, withheld }));

  expect(games.flatMap((game) => game.played.filter((drop) => !game.made.has(drop)))).toEqual([]);
  expect(played).toBeGreaterThan(0);
  expect(withheld, "drops that came too late for their board").toBeGreaterThan(0);
});
