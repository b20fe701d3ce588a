import { TICK_RATE } from "../engine/state";

const TICK_MS = 1000 / TICK_RATE;
const MAX_SAMPLES = 12;
/** How far a busy room's count of ticks may trail its own time. */
const SLACK_MS = 100;

interface Sample {
  roundTrip: number;
  /** The local time at which the room's clock read 0, if both ways took equally long. */
  epoch: number;
}

/** Ties local time, in milliseconds, to the room's clock, in ticks. It knows nothing before its first sample. */
export class RoomClock {
  private samples: Sample[] = [];
  private epoch: number | undefined;

  /** The room's clock at a local time, with its fraction. */
  at(time: number): number | undefined {
    return this.epoch === undefined ? undefined : (time - this.epoch) / TICK_MS;
  }

  /** The local time at which the room's clock reaches a value. */
  timeOf(clock: number): number | undefined {
    return this.epoch === undefined ? undefined : this.epoch + clock * TICK_MS;
  }

  /** Takes in a ping: when it left, when its answer came, and the clock that the answer gave. */
  sample(sent: number, received: number, clock: number): void {
    const roundTrip = received - sent;
    // On average a room answers halfway through its tick.
    const epoch = (sent + received) / 2 - (clock + 0.5) * TICK_MS;
    // A sample is off by half its round trip at most. Those that cannot be true together with the new one
    // are from before one of the clocks jumped, as it does when a laptop sleeps.
    const agrees = (old: Sample) => Math.abs(old.epoch - epoch) <= (old.roundTrip + roundTrip) / 2 + SLACK_MS;
    this.samples = [...this.samples.filter(agrees), { roundTrip, epoch }].slice(-MAX_SAMPLES);

    // The quickest round trips met the least queueing, and their mean evens out the jitter that is left.
    const byRoundTrip = this.samples.toSorted((a, b) => a.roundTrip - b.roundTrip);
    const quickest = byRoundTrip.slice(0, Math.ceil(byRoundTrip.length / 3));
    this.epoch = quickest.reduce((sum, sample) => sum + sample.epoch, 0) / quickest.length;
  }

  reset(): void {
    this.samples = [];
    this.epoch = undefined;
  }
}
