import { useLayoutEffect, useState } from "preact/hooks";

/** Taps that follow each other more closely than this are still play. */
const LULL_MS = 600;
/** Somebody who taps for longer means it. */
const MAX_GUARD_MS = 3000;

/** Whether a finger may still be playing, as a screen comes over the boards. It must not press a button there. */
export function useTapGuard(): boolean {
  const [guarding, setGuarding] = useState(true);
  useLayoutEffect(() => {
    if (!guarding) return;
    const deadline = performance.now() + MAX_GUARD_MS;
    let timer = 0;
    const wait = () => {
      clearTimeout(timer);
      timer = window.setTimeout(() => setGuarding(false), Math.min(LULL_MS, deadline - performance.now()));
    };
    const ended = new AbortController();
    for (const type of ["touchstart", "touchend"]) {
      addEventListener(type, wait, { capture: true, passive: true, signal: ended.signal });
    }
    wait();
    return () => {
      ended.abort();
      clearTimeout(timer);
    };
  }, [guarding]);
  return guarding;
}
