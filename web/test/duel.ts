import { isDeepStrictEqual } from "node:util";
import { effect } from "@preact/signals";
import { WebSocket } from "ws";
import { Session } from "../src/net/session";
import type { Settings } from "../src/net/wire";
import { Contestant, lockName, type Outcome, outcomeOf, type SeenLock } from "./contestant";
import { DelayingProxy } from "./proxy";
import { seededRandom } from "./random";

const DELAY = { roundTripMs: 250, jitterMs: 50 };
const FRAME_MS = 16;

/** A lock on the server, beside what its player saw. */
export interface Verdict {
  name: string;
  time: number;
  seen: SeenLock | undefined;
  actual: Outcome;
  agrees: boolean;
}

export interface DuelOptions {
  seed: number;
  settings: Partial<Settings>;
  /** The players' kind of socket. */
  Socket?: typeof WebSocket;
}

/** An endless match of two distant players, and a spectator beside the server who tells what really happened. */
export class Duel {
  readonly proxies: DelayingProxy[] = [];
  readonly players: Contestant[] = [];
  readonly verdicts: Verdict[] = [];
  witness: Session;

  private readonly judged = new Set<string>();
  private frames: ReturnType<typeof setInterval>;

  /** The first player is the host. */
  async start(port: number, { seed, settings, Socket = WebSocket }: DuelOptions): Promise<void> {
    const response = await fetch(`http://127.0.0.1:${port}/api/v1/rooms`, {
      method: "POST",
      headers: { "Content-Type": "application/json" },
      body: JSON.stringify({ settings: { first_to: 99, countdown: 1, gravity: "fixed", ...settings } }),
    });
    if (!response.ok) throw new Error(await response.text());
    const { code, host_key } = await response.json();
    const url = (at: number) => `ws://127.0.0.1:${at}/ws/${code}`;

    const judge = () => queueMicrotask(() => this.judge());
    class Watched extends WebSocket {
      constructor(address: string, protocol: string) {
        super(address, protocol, { allowSynchronousEvents: false });
        this.on("message", judge);
      }
    }
    this.witness = new Session({
      url: url(port),
      join: { name: "Witness", role: "spectator" },
      WebSocket: Watched,
    });

    for (const [i, join] of [{ name: "Ada", host_key }, { name: "Ben" }].entries()) {
      const proxy = new DelayingProxy(port, { ...DELAY, random: seededRandom(4 * seed + i) });
      this.proxies.push(proxy);
      const session = new Session({ url: url(await proxy.listen()), join, WebSocket: Socket });
      effect(() => {
        if (session.status.value === "open" && !session.round.peek())
          session.send({ type: "ready", ready: true });
      });
      this.players.push(new Contestant(session, seededRandom(4 * seed + 2 + i)));
    }
    this.frames = setInterval(() => {
      for (const player of this.players) player.frame(performance.now());
    }, FRAME_MS);
  }

  close(): void {
    clearInterval(this.frames);
    this.witness?.close();
    for (const player of this.players) player.session.close();
    for (const proxy of this.proxies) proxy.close();
  }

  private judge(): void {
    const round = this.witness.round.value;
    for (const { seat } of round?.players ?? []) {
      const board = round.board(seat);
      const name = board?.pieces && lockName(round, seat, board);
      if (!name || this.judged.has(name)) continue;
      this.judged.add(name);
      const seen = this.players.map((player) => player.seen.get(name)).find(Boolean);
      const actual = outcomeOf(board);
      const agrees = isDeepStrictEqual(actual, { piece: seen?.piece, cells: seen?.cells });
      this.verdicts.push({ name, time: performance.now(), seen, actual, agrees });
    }
  }
}
