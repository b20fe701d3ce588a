import { expect, test, vi } from "vitest";
import { Pictures } from "./pictures";

const context = () => ({ setTransform() {}, clearRect() {}, drawImage() {} });
vi.mock("./pen", () => ({ sheet: () => context() }));

/** Draws a frame of 100 parts, and returns the numbers of those that were painted afresh. */
function frame(pictures: Pictures, signature: string, { w = 40, patient = false, now = 0 } = {}) {
  const painted = [];
  pictures.beginFrame();
  for (let i = 0; i < 100; i++) {
    const part = { name: `${i}`, area: { x: 0, y: 0, w, h: 80 }, signature, patient };
    pictures.draw({ ctx: context(), now }, { ...part, paint: () => painted.push(i) });
  }
  return painted;
}

test("a part is painted at once when it is new, resized or changed, and otherwise not", () => {
  const pictures = new Pictures();
  expect(frame(pictures, "a")).toHaveLength(100);
  expect(frame(pictures, "a")).toHaveLength(0);
  expect(frame(pictures, "a", { w: 60 })).toHaveLength(100);
  expect(frame(pictures, "b", { w: 60 })).toHaveLength(100);
});

test("patient parts that change together take turns, but never for long", () => {
  const pictures = new Pictures();
  const at = (now, signature) => frame(pictures, signature, { patient: true, now });
  expect(at(0, "a")).toHaveLength(100);
  expect([16, 32, 48].map((now) => at(now, "b"))).toEqual([[0], [1], [2]]);
  expect(at(64, "b")).toHaveLength(97);
  // Where frames are far apart, as in a pause, none waits.
  expect(at(500, "c")).toHaveLength(100);
});
