import { expect, test } from "vitest";
import { Gesture } from "./gesture";

/** Moves a finger from (x, 300) through legs of [dx, dy, ms], sampled every 10 ms while it moves, and lifts it. */
function trace(legs, { x = 100, cell = 30 } = {}) {
  let at = { x, y: 300, time: 0 };
  const gesture = new Gesture(at, 200, cell);
  const controls = [];
  for (const [dx, dy, ms] of legs) {
    const from = at;
    for (let t = 10; t <= ms; t += 10) {
      at = { x: from.x + (dx * t) / ms, y: from.y + (dy * t) / ms, time: from.time + t };
      if (dx || dy) controls.push(...gesture.move(at));
    }
  }
  return [...controls, ...gesture.end(at)].join(" ");
}

// biome-ignore format: a path reads best on one line
test.each([
  ["a tap on the left half turns left", [[0, 0, 80]], {}, "ccw"],
  ["a tap on the right half turns right", [[0, 0, 80]], { x: 300 }, "cw"],
  ["a tap may wobble", [[5, 6, 80]], {}, "ccw"],
  ["a long press does nothing", [[0, 0, 600]], {}, ""],
  ["a drag moves a column for each cell", [[95, 0, 300]], {}, "right right right"],
  ["a drag back moves back, and is no tap", [[-65, 0, 100], [67, 0, 100]], {}, "left left right right"],
  ["a finger that trembles on a column's edge moves once", [[32, 0, 100], [-5, 0, 50], [5, 0, 50]], {}, "right"],
  ["tiny cells do not make it twitchy", [[40, 0, 200]], { cell: 5 }, "right right"],
  ["a slow drag down soft-drops a row for each cell", [[0, 95, 500]], {}, "soft soft soft"],
  ["a flick hard-drops", [[0, 70, 60]], {}, "soft soft hard"],
  ["a flick in an arc stays in its column", [[45, 80, 60]], {}, "soft soft hard"],
  ["a flick can finish a drag", [[65, 0, 300], [0, 70, 60]], {}, "right right soft soft hard"],
  ["a flick can follow a rest", [[35, 0, 100], [0, 0, 500], [0, 55, 50]], {}, "right soft hard"],
  ["a fast drag down that stops before lifting is no flick", [[0, 70, 60], [0, 0, 150]], {}, "soft soft"],
  ["a fast drag sideways is no flick", [[95, 40, 50]], {}, "right right right"],
  ["a swipe up holds once, and ends the gesture", [[0, -150, 150], [90, 0, 100], [0, 90, 50]], {}, "hold"],
  ["drifting up while dragging does not hold", [[125, -60, 400]], {}, "right right right right"],
])("%s", (_, legs, options, expected) => {
  expect(trace(legs, options)).toBe(expected);
});
