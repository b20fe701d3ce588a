import { commandOf, controlOf } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { isForGame, noteSteering } from "./focus";
import { type Handling, repeats } from "./handling";
import { timeOf } from "./time";

/** Feeds the keyboard to the handling, by physical key, until the signal aborts. */
export function listenToKeys(handling: Handling, surface: HTMLElement, signal: AbortSignal): void {
  const taken = new Set<string>();

  const onDown = (event: KeyboardEvent) => {
    // macOS reports no release for a key that is let go while Command is down.
    if (event.key === "Meta") handling.releaseAll();
    const control = controlOf(prefs.value.keys, event.code);
    // Even unbound, Space must not press the button that was clicked last.
    const stray = event.code === "Space" && !commandOf(prefs.value.keys, event.code);
    if (!(control || stray) || !isForGame(event, surface)) return;
    event.preventDefault();
    taken.add(event.code);
    if (!control) return;
    noteSteering();
    // The system's repeat only tells of a direction that was already down when these controls took over.
    if (!event.repeat || repeats(control)) handling.press(event.code, control, timeOf(event));
  };

  const onUp = (event: KeyboardEvent) => {
    // Some browsers press the focused button when Space comes up.
    if (taken.delete(event.code)) event.preventDefault();
    handling.release(event.code, timeOf(event));
  };

  addEventListener("keydown", onDown, { signal });
  addEventListener("keyup", onUp, { signal, capture: true });
}
