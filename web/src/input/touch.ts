import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { Gesture, type Sample } from "./gesture";
import type { Handling } from "./handling";
import { timeOf } from "./time";
import "./touch.css";

/** Feeds the gestures of each finger on the surface to the handling, until the signal aborts. */
export function listenToTouch(
  handling: Handling,
  surface: HTMLElement,
  cellPx: () => number,
  signal: AbortSignal,
): void {
  const fingers = new Map<number, Gesture>();
  const on = <Type extends keyof HTMLElementEventMap>(
    type: Type,
    listener: (event: HTMLElementEventMap[Type]) => void,
  ) => surface.addEventListener(type, listener, { signal });
  const play = (controls: Control[] | undefined, time: number) => {
    for (const control of controls ?? []) handling.tap(control, time);
  };

  on("pointerdown", (event) => {
    if (event.pointerType === "mouse" || prefs.value.touch !== "gestures") return;
    const { left, width } = surface.getBoundingClientRect();
    fingers.set(event.pointerId, new Gesture(sampleOf(event), left + width / 2, cellPx()));
  });
  on("pointermove", (event) => {
    // A slow frame merges several moves into one event, which would cut the corners of the path.
    const moves = event.getCoalescedEvents?.() ?? [];
    for (const move of moves.length > 0 ? moves : [event]) {
      play(fingers.get(event.pointerId)?.move(sampleOf(move)), timeOf(move));
    }
  });
  on("pointerup", (event) => {
    play(fingers.get(event.pointerId)?.end(sampleOf(event)), timeOf(event));
    fingers.delete(event.pointerId);
  });
  // This follows a cancelled touch too.
  on("pointerleave", (event) => fingers.delete(event.pointerId));

  // A long press would open a menu, and Safari zooms on a double tap whatever touch-action says.
  on("contextmenu", (event) => event.preventDefault());
  on("dblclick", (event) => event.preventDefault());

  surface.classList.add("touch-surface");
  signal.addEventListener("abort", () => surface.classList.remove("touch-surface"));
}

function sampleOf(event: PointerEvent): Sample {
  return { x: event.clientX, y: event.clientY, time: timeOf(event) };
}
