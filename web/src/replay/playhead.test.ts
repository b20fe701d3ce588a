import { expect, test } from "vitest";
import { formatMoment, parseMoment } from "./moment";
import { Playhead } from "./playhead";
import { seriesOf } from "./series";

const MARKS = [
  { tick: 30, height: 2, attack: 0 },
  { tick: 40, height: 5, attack: 1 },
  { tick: 45, height: 1, attack: 4 },
  { tick: 200, height: 3, attack: 2 },
];

function playhead() {
  return new Playhead({ length: 200, script: { round: {} }, marks: () => MARKS.slice(0, 3) });
}

function runFrames(head, from, to) {
  for (let time = from; time <= to; time += 125) head.round.value.advance(time);
}

test("it plays at its speed, stops at the end, and then plays from the start", () => {
  const head = playhead();
  head.toggle();
  runFrames(head, 0, 1000);
  expect(head.tick.value).toBe(60);
  head.changeSpeed(1);
  runFrames(head, 1000, 1500);
  expect(head.tick.value).toBe(120);
  runFrames(head, 1500, 9000);
  expect([head.tick.value, head.playing.value]).toEqual([200, false]);
  head.toggle();
  expect([head.tick.value, head.playing.value]).toEqual([0, true]);
});

test("the time in which a tab was hidden is not played", () => {
  const head = playhead();
  head.toggle();
  head.round.value.advance(0);
  head.round.value.advance(60_000);
  expect(head.tick.value).toBe(15);
});

test("steps go from lock to lock, and on to either end", () => {
  const head = playhead();
  const step = (way) => {
    head.stepPiece(0, way);
    return head.tick.value;
  };
  expect([1, 1, 1, 1, 1, -1, -1, -1, -1, -1].map(step)).toEqual([30, 40, 45, 200, 200, 45, 40, 30, 0, 0]);
});

test("a seek stays within the recording, and gives the stage a new round, which playing does not", () => {
  const head = playhead();
  const first = head.round.value;
  head.toggle();
  runFrames(head, 0, 500);
  expect(head.round.value).toBe(first);
  head.seek(-50);
  expect(head.round.value).not.toBe(first);
  expect(head.round.value.tick).toBe(0);
  head.seek(Infinity);
  expect(head.round.value.tick).toBe(200);
});

test("a link names every tick exactly, and nonsense in one is left out", () => {
  for (let tick = 0; tick < 1000; tick++) {
    expect(parseMoment(formatMoment({ tick, seat: 3 }))).toEqual({ tick, seat: 3 });
  }
  expect(parseMoment("?t=soon&seat=Infinity")).toEqual({});
});

test("a column of the chart has its highest stack and all its attack", () => {
  expect(seriesOf(MARKS, 200, 4)).toEqual({ heights: [5, 1, 1, 3], attacks: [5, 0, 0, 2] });
});
