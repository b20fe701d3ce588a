import type { RoomClock } from "./clock";
import type { Pong } from "./wire";

/** A connection starts with a burst, so that the clock is good before the first countdown ends. */
const BURST = { pings: 8, everyMs: 120 };
const EVERY_MS = 5_000;

/** Keeps a room's clock in step, by pinging over one connection after another. */
export class Pinger {
  private timer: ReturnType<typeof setTimeout> | undefined;

  constructor(
    private readonly clock: RoomClock,
    private readonly send: (id: number) => void,
  ) {}

  start(count = 1): void {
    // The id is the time of sending, so nothing need be kept for the answer.
    this.send(Math.round(performance.now()));
    this.timer = setTimeout(() => this.start(count + 1), count < BURST.pings ? BURST.everyMs : EVERY_MS);
  }

  onPong({ id, clock }: Pong): void {
    this.clock.sample(id, performance.now(), clock);
  }

  stop(): void {
    clearTimeout(this.timer);
  }
}
