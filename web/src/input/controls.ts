// Joins the keyboard, gamepads and touch to a round.
import type { Round } from "../engine/round";
import { controlOf } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { attentionIsAway } from "./focus";
import { watchPads } from "./gamepad";
import { Handling, type Placement } from "./handling";
import { listenToKeys } from "./keyboard";
import { showTouchButtons } from "./TouchButtons";
import { listenToTouch } from "./touch";

export { touchInsets } from "./TouchButtons";

export interface Controls {
  /** Plays the repeats of what is held. Call it each frame, before advancing the round. */
  poll(now: number): void;
  detach(): void;
}

/** Each set of attached controls, oldest first, with the function that gives it the keyboard and gamepads. */
const attached: { surface: HTMLElement; takeDevices(signal: AbortSignal): void }[] = [];
let live: AbortController | undefined;

function giveDevicesToNewest(): void {
  live?.abort();
  live = new AbortController();
  attached.at(-1)?.takeDevices(live.signal);
}

/** Whether a press now would go to a board. */
export function isSteering(): boolean {
  const newest = attached.at(-1);
  return !!newest && !attentionIsAway(newest.surface);
}

/**
 * Lets the player play a round. The surface, a positioned element, takes the touches and holds the on-screen
 * buttons. The keyboard and gamepads go to the most recently attached controls.
 */
export function attachControls(
  round: Round,
  surface: HTMLElement,
  cellPx: () => number,
  onPlaced?: (placement: Placement) => void,
): Controls {
  const handling = new Handling(round, () => prefs.peek(), onPlaced);
  const releaseAll = () => handling.releaseAll();
  const releaseIfAway = () => {
    if (attentionIsAway(surface)) releaseAll();
  };

  const takeDevices = (signal: AbortSignal) => {
    listenToKeys(handling, surface, signal);
    watchPads(({ input, down, time }) => {
      const control = controlOf(prefs.value.pad, input);
      if (!down) handling.release(input, time);
      else if (control && !attentionIsAway(surface)) handling.press(input, control, time);
    }, signal);
    addEventListener("blur", releaseAll, { signal });
    addEventListener("focusin", releaseIfAway, { signal });
    document.addEventListener("visibilitychange", releaseIfAway, { signal });
    signal.addEventListener("abort", releaseAll);
  };
  const entry = { surface, takeDevices };
  attached.push(entry);
  giveDevicesToNewest();

  const touch = new AbortController();
  listenToTouch(handling, surface, cellPx, touch.signal);
  showTouchButtons(handling, round.rules, surface, touch.signal);

  return {
    poll: (now) => handling.advance(now),
    detach() {
      if (touch.signal.aborted) return;
      touch.abort();
      attached.splice(attached.indexOf(entry), 1);
      giveDevicesToNewest();
    },
  };
}
