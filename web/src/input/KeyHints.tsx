import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { keyLabel } from "./labels";
import "./KeyHints.css";

const KEY_HINTS: [string, ...Control[]][] = [
  ["Move", "left", "right"],
  ["Turn", "ccw", "cw"],
  ["180°", "flip"],
  ["Soft drop", "soft"],
  ["Hard drop", "hard"],
  ["Hold", "hold"],
];

const GESTURE_HINTS = [
  ["Move", "Drag"],
  ["Turn", "Tap"],
  ["Drop", "Flick ↓"],
  ["Hold", "Swipe ↑"],
];

/** A legend of the controls: the keys as they are bound, or the gestures on a touch screen. */
export function KeyHints() {
  const { keys, touch } = prefs.value;
  const keyHints = KEY_HINTS.map(([name, ...controls]) => [
    name,
    ...controls.flatMap((control) => keys[control].slice(0, 1).map(keyLabel)),
  ]);
  const gestureHints = touch === "gestures" ? GESTURE_HINTS : [];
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
