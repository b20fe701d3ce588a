import { expect, test } from "vitest";
import { REPAINTS_A_FRAME, Rota } from "./rota";

const SEATS = Array.from({ length: 95 }, (_, seat) => seat);
const FRAMES_FOR_ALL = Math.ceil(SEATS.length / REPAINTS_A_FRAME);

/** Runs a frame, and returns the stale seats that were repainted in it. */
function frame(rota: Rota, stale: Set<number>): number[] {
  const before = [...stale];
  rota.run((seat) => stale.delete(seat));
  return before.filter((seat) => !stale.has(seat));
}

function begun(): Rota {
  const rota = new Rota(SEATS.length);
  frame(rota, new Set(SEATS));
  return rota;
}

test("the first frame paints every board", () => {
  expect(frame(new Rota(SEATS.length), new Set(SEATS))).toEqual(SEATS);
});

test("a few changes are painted at once, wherever they are", () => {
  const rota = begun();
  frame(rota, new Set(SEATS));
  expect(frame(rota, new Set([0, 50, 94]))).toEqual([0, 50, 94]);
});

test("many changes are spread over frames, and none starves while the others keep changing", () => {
  const rota = begun();
  const frames = Array.from({ length: FRAMES_FOR_ALL }, () => frame(rota, new Set(SEATS)));
  for (const painted of frames) expect(painted).toHaveLength(REPAINTS_A_FRAME);
  expect(new Set(frames.flat())).toEqual(new Set(SEATS));
});
