// The client's session and prediction against the real server, 250 ms away with 50 ms of jitter each way.
import { describe, type TestContext, test, vi } from "vitest";
import { WebSocket } from "ws";
import { outcomeOf } from "./contestant";
import { Duel, type DuelOptions, type Verdict } from "./duel";
import { Hiccups } from "./hiccups";
import { LONG } from "./long";
import { runServer } from "./server";

const LOCKS = LONG ? 2_000 : 150;
const ROOMS = LONG ? 5 : 3;
const TIMEOUT_MS = LONG ? 900_000 : 180_000;
const LOW_GRAVITY = { gravity_rate: 20_000 };
const TOP_GRAVITY = { gravity_rate: 20_000_000 };
/** Its opening lasts, and its attacks grow from the start. */
const BUSY_LEAGUE = { preset: "league", opening: 100, surge_at: 2, late_after: 0, late_growth: 20 } as const;

const server = runServer();

const until = <T>(condition: () => T) => vi.waitUntil(condition, { timeout: TIMEOUT_MS, interval: 50 });

async function startDuel(context: TestContext, options: DuelOptions): Promise<Duel> {
  const duel = new Duel();
  context.onTestFinished(() => duel.close());
  await duel.start(server.port, options);
  return duel;
}

/** Starts duels. Of all their verdicts, only a misplacement just after a hiccup of the machine is not counted. */
async function startDuels(context: TestContext, rooms: number, options: DuelOptions) {
  const hiccups = new Hiccups();
  const finished = new AbortController();
  const watching = hiccups.watch(server.port, finished.signal);
  context.onTestFinished(() => {
    finished.abort();
    return watching;
  });
  const duels = await Promise.all(
    Array.from({ length: rooms }, (_, i) => startDuel(context, { ...options, seed: options.seed + i })),
  );
  const all = () => duels.flatMap((duel) => duel.verdicts);
  const counted = () => all().filter(({ agrees, time }) => agrees || hiccups.smoothAt(time));
  return { duels, all, counted };
}

const misplaced = (verdicts: Verdict[]) => verdicts.filter((verdict) => !verdict.agrees);

/** A duel in which only Ada plays, by hard drops, so that her board does not depend on when her inputs arrive. */
async function startCalmDuel(context: TestContext, seed: number) {
  const duel = await startDuel(context, { seed, settings: { gravity_rate: 1_000 } });
  const [ada, ben] = duel.players;
  ada.lingering = 0;
  ben.idle = true;
  await until(() => ada.seen.size >= 3);

  const playOn = (locks: number) => {
    const goal = ada.seen.size + locks;
    return until(() => ada.seen.size >= goal);
  };
  const expectNothingLost = async () => {
    await playOn(4);
    ada.idle = true;
    const { seat } = ada.session.round.value;
    const actual = () => duel.witness.round.value.board(seat);
    await context.expect.poll(() => actual().pieces, { timeout: 20_000 }).toBe(ada.seen.size);
    context.expect([...ada.seen.values()].at(-1)).toMatchObject(outcomeOf(actual()));
    context.expect(misplaced(duel.verdicts)).toEqual([]);
  };
  return { duel, ada, playOn, expectNothingLost };
}

describe.concurrent("at a distance", { timeout: TIMEOUT_MS }, () => {
  test.for([
    ["in low gravity", { seed: 100, settings: LOW_GRAVITY }],
    ["at 20 rows a tick", { seed: 200, settings: TOP_GRAVITY }],
    ["under the league's rules", { seed: 700, settings: { ...LOW_GRAVITY, ...BUSY_LEAGUE } }],
  ] as const)("pieces lock where their player saw them lock, %s", async ([, options], context) => {
    const { all, counted } = await startDuels(context, ROOMS, options);
    const tally = () => ({
      locks: counted().length,
      byTimer: counted().filter(({ seen }) => seen?.byTimer).length,
      garbageRose: counted().filter(({ seen }) => seen?.garbageRose).length,
    });
    await until(() => {
      const { locks, byTimer, garbageRose } = tally();
      const enough = locks >= LOCKS && byTimer >= LOCKS / 20 && garbageRose >= LOCKS / 100;
      return enough || misplaced(counted()).length > 0;
    });
    await context.annotate(JSON.stringify({ ...tally(), misplaced: misplaced(all()).length }));
    context.expect(misplaced(counted())).toEqual([]);
    context.expect(misplaced(all()).length, "misplaced after hiccups").toBeLessThan(all().length / 10);
  });

  test("they do not if the server is told to ignore the stamps", async (context) => {
    class Unstamped extends WebSocket {
      override send(data) {
        super.send(typeof data === "string" ? data.replace('"predicts":true', '"predicts":false') : data);
      }
    }
    const { all } = await startDuels(context, 1, {
      seed: 300,
      settings: TOP_GRAVITY,
      Socket: Unstamped,
    });
    // Without stamps the server may lock a piece before its player does, which alone is not a misplacement.
    const compared = () => all().filter((verdict) => verdict.seen);
    await until(() => misplaced(compared()).length > 0 || compared().length >= 200);
    await context.annotate(`${misplaced(compared()).length} of ${compared().length} were misplaced`);
    context.expect(misplaced(compared())).not.toEqual([]);
  });

  test("after a stall of 3 s the client agrees with the server again", async (context) => {
    // At this gravity the server locks a piece by itself during the stall.
    const settings = { gravity_rate: 300_000 };
    const { duels, all, counted } = await startDuels(context, 1, { seed: 400, settings });
    const [{ players, proxies }] = duels;
    const [ada, ben] = players;
    ada.lingering = ben.lingering = 0;

    const locksAfterStall = async () => {
      await until(() => ada.session.room.value?.phase === "playing" && !ada.session.result.value);
      const round = ada.session.round.value;
      proxies[0].stall(3_000);
      const settled = performance.now() + 3_000 + 1_500;
      const own = `${round.id} seat ${round.seat}`;
      // A piece that was played blind during the stall may be played again after it, so go by when it was seen.
      const locks = () =>
        counted().filter(({ name, time, seen }) => (seen?.time ?? time) > settled && name.startsWith(own));
      await until(() => locks().length >= 4 || round.startsIn(0) === Infinity);
      return locks();
    };
    // The end of a round would mend any disagreement, so a round that ends too soon shows nothing.
    const locks = [];
    for (let rounds = 0; rounds < 4 && locks.length < 4; rounds++) locks.push(...(await locksAfterStall()));

    context.expect(misplaced(all())).not.toEqual([]);
    context.expect(misplaced(locks)).toEqual([]);
    context.expect(locks.length).toBeGreaterThanOrEqual(4);
  });

  test("a cut socket reconnects by itself and loses no input", async (context) => {
    const { duel, ada, playOn, expectNothingLost } = await startCalmDuel(context, 500);
    const { status, round } = ada.session;
    const before = round.value;

    // The stall keeps a lock on its way, for the cut to destroy.
    duel.proxies[0].stall(Infinity);
    await playOn(1);
    duel.proxies[0].cut();
    duel.proxies[0].stall(0);
    await until(() => status.value === "reconnecting");
    await until(() => status.value === "open");

    await expectNothingLost();
    context.expect(round.value).toBe(before);
  });

  test("a pause loses no input", async (context) => {
    const { ada, playOn, expectNothingLost } = await startCalmDuel(context, 600);
    for (let pauses = 0; pauses < 3; pauses++) {
      ada.session.send({ type: "pause" });
      await until(() => ada.session.room.value.phase === "paused");
      ada.session.send({ type: "resume" });
      await until(() => ada.session.room.value.phase === "playing");
      await playOn(1);
    }
    await expectNothingLost();
  });
});
