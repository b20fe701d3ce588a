import { afterEach, beforeEach, expect, test, vi } from "vitest";
import { poll } from "./poll";

let page: EventTarget & { hidden: boolean };
let asked: number[];

beforeEach(() => {
  vi.useFakeTimers({ now: 0 });
  page = Object.assign(new EventTarget(), { hidden: false });
  vi.stubGlobal("document", page);
  asked = [];
});

afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

const pass = (seconds: number) => vi.advanceTimersByTimeAsync(1000 * seconds);

/** Answers with each wait in turn, and then with the last. Null is a failure. */
const answering =
  (...waits: (number | null)[]) =>
  async () => {
    asked.push(Date.now() / 1000);
    return waits[Math.min(asked.length, waits.length) - 1] ?? Promise.reject(new Error("no answer"));
  };

function hide(hidden: boolean) {
  page.hidden = hidden;
  page.dispatchEvent(new Event("visibilitychange"));
}

test("each answer sets the wait, until the poll is stopped", async () => {
  const stop = poll(answering(4, 10));
  await pass(25);
  stop();
  hide(false);
  await pass(100);
  expect(asked).toEqual([0, 4, 14, 24]);
});

test("failures double the wait up to a minute, and an answer ends that", async () => {
  poll(answering(null, null, null, null, null, null, null, 4, null));
  await pass(189);
  expect(asked).toEqual([0, 2, 6, 14, 30, 62, 122, 182, 186, 188]);
});

test("a hidden tab asks nothing, and asks at once when it is shown", async () => {
  poll(answering(4));
  await pass(1);
  hide(true);
  await pass(60);
  hide(false);
  await pass(5);
  expect(asked).toEqual([0, 61, 65]);
});

test("a poll that must go on in a hidden tab does", async () => {
  hide(true);
  poll(answering(1), { evenHidden: true });
  await pass(2);
  expect(asked).toEqual([0, 1, 2]);
});
