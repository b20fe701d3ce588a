import { expect, test } from "vitest";
import { seededRandom } from "../../test/random";
import { RoomClock } from "./clock";

/** Pings a room that opened at the given local time. */
function ping(clock: RoomClock, opened: number, sent: number, up: number, down: number): void {
  clock.sample(sent, sent + up + down, Math.floor((sent + up - opened) * 0.06));
}

const errorOf = (clock: RoomClock, opened: number) => Math.abs(clock.timeOf(0) - opened);

test("it knows nothing before a sample, or after a reset", () => {
  const clock = new RoomClock();
  expect(clock.at(0)).toBeUndefined();
  clock.sample(1000, 1100, 600);
  expect(clock.at(2050)).toBeCloseTo(660.5);
  expect(clock.timeOf(660.5)).toBeCloseTo(2050);
  clock.reset();
  expect(clock.timeOf(0)).toBeUndefined();
});

test("with 50 ms of jitter each way, eight pings come within three ticks, and on average within one", () => {
  const errors = Array.from({ length: 500 }, (_, seed) => {
    const random = seededRandom(seed);
    const clock = new RoomClock();
    for (let i = 0; i < 8; i++) ping(clock, -777, 120 * i, 75 + 100 * random(), 75 + 100 * random());
    return errorOf(clock, -777);
  });
  expect(Math.max(...errors)).toBeLessThan(50);
  expect(errors.reduce((a, b) => a + b) / errors.length).toBeLessThan(1000 / 60);
});

test("a ping that was stalled on one way does not move it", () => {
  const clock = new RoomClock();
  for (let i = 0; i < 8; i++) ping(clock, 0, 120 * i, 20, 20);
  ping(clock, 0, 5_000, 3_000, 20);
  ping(clock, 0, 10_000, 20, 3_000);
  expect(errorOf(clock, 0)).toBeLessThan(9);
});

test("one ping is enough to follow a jump", () => {
  const clock = new RoomClock();
  for (let i = 0; i < 8; i++) ping(clock, 0, 120 * i, 20, 20);
  ping(clock, -60_000, 5_000, 40, 40);
  expect(errorOf(clock, -60_000)).toBeLessThan(9);
});
