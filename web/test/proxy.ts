import { once } from "node:events";
import { type AddressInfo, connect, createServer, type Socket } from "node:net";
import { setTimeout as sleep } from "node:timers/promises";

export interface Delay {
  roundTripMs: number;
  /** Each way takes half the round trip, give or take up to this. */
  jitterMs: number;
  /** Returns numbers from 0 up to 1. */
  random: () => number;
}

/** A TCP proxy on loopback that delays bytes and keeps their order, as a long cable would. */
export class DelayingProxy {
  private readonly sockets = new Set<Socket>();
  private readonly server = createServer({ noDelay: true }, (client) => {
    const upstream = connect({ host: "127.0.0.1", port: this.upstreamPort, noDelay: true });
    this.carry(client, upstream);
    this.carry(upstream, client);
  });
  private stalledUntil = 0;

  constructor(
    private readonly upstreamPort: number,
    private readonly delay: Delay,
  ) {}

  /** Returns the port that it listens on. */
  async listen(): Promise<number> {
    await once(this.server.listen(0, "127.0.0.1"), "listening");
    return (this.server.address() as AddressInfo).port;
  }

  /** Holds all bytes, both ways, for a time. */
  stall(ms: number): void {
    this.stalledUntil = performance.now() + ms;
  }

  /** Breaks every connection, and loses the bytes that are on their way. */
  cut(): void {
    for (const socket of this.sockets) socket.destroy();
  }

  close(): void {
    this.server.close();
    this.cut();
  }

  private carry(from: Socket, to: Socket): void {
    const { roundTripMs, jitterMs, random } = this.delay;
    let delivered = Promise.resolve();
    const later = (deliver: () => void) => {
      const due = performance.now() + roundTripMs / 2 + (2 * random() - 1) * jitterMs;
      const left = () => Math.max(due, this.stalledUntil) - performance.now();
      delivered = delivered.then(async () => {
        while (left() > 0 && !to.destroyed) await sleep(Math.min(left(), roundTripMs));
        if (!to.destroyed) deliver();
      });
    };
    this.sockets.add(from);
    from.on("data", (bytes) => later(() => to.write(bytes)));
    from.on("error", () => {}); // a close follows
    from.on("close", () => {
      this.sockets.delete(from);
      later(() => to.end());
    });
  }
}
