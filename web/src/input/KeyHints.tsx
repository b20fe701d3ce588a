import type { Rules } from "../engine/state";
import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { allows } from "./allowed";
import { keyLabel } from "./labels";
import "./KeyHints.css";

const KEY_HINTS: [name: string, Control, ...Control[]][] = [
  ["Move", "left", "right"],
  ["Turn", "ccw", "cw"],
  ["180°", "flip"],
  ["Soft drop", "soft"],
  ["Hard drop", "hard"],
  ["Hold", "hold"],
];

const GESTURE_HINTS: [name: string, Control, gesture: string][] = [
  ["Move", "left", "Drag"],
  ["Turn", "cw", "Tap"],
  ["Drop", "hard", "Flick ↓"],
  ["Hold", "hold", "Swipe ↑"],
];

/** A legend of what the rules allow: the keys as they are bound, or the gestures on a touch screen. */
export function KeyHints({ rules }: { rules?: Rules }) {
  const { keys, touch } = prefs.value;
  const allowed = ([, control]: [string, Control, ...string[]]) => !rules || allows(rules, control);
  const keyHints = KEY_HINTS.filter(allowed).map(([name, ...controls]) => [
    name,
    ...controls.flatMap((control) => keys[control].slice(0, 1).map(keyLabel)),
  ]);
  const gestures = touch === "gestures" ? GESTURE_HINTS.filter(allowed) : [];
  const gestureHints = gestures.map(([name, , gesture]) => [name, gesture]);
  const hints = (matchMedia("(pointer: coarse)").matches ? gestureHints : keyHints).filter(
    (hint) => hint.length > 1,
  );
  if (hints.length === 0) return null;
  return (
    <ul class="key-hints" aria-label="Controls">
      {hints.map(([name, ...labels]) => (
        <li key={name}>
          {labels.map((label) => (
            <kbd key={label}>{label}</kbd>
          ))}
          {name}
        </li>
      ))}
    </ul>
  );
}
