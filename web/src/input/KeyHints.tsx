import type { Rules } from "../engine/state";
import type { Control } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { allows } from "./allowed";
import { keyLabel } from "./labels";
import "./KeyHints.css";
import { say } from "../lang/say";

const keyActions = (): [name: string, Control, ...Control[]][] => [
  [say("input.move"), "left", "right"],
  [say("input.turn"), "ccw", "cw"],
  ["180°", "flip"],
  [say("common.softDrop"), "soft"],
  [say("input.hardDrop"), "hard"],
  [say("input.hold"), "hold"],
];

const gestureActions = (): [name: string, Control, gesture: string][] => [
  [say("input.move"), "left", say("input.drag")],
  [say("input.turn"), "cw", say("input.tap")],
  [say("input.drop"), "hard", say("input.flick")],
  [say("input.hold"), "hold", say("input.swipe")],
];

/** A legend of what the rules allow: the keys as they are bound, or the gestures on a touch screen. */
export function KeyHints({ rules }: { rules?: Rules }) {
  const { keys, touch } = prefs.value;
  const allowed = ([, control]: [string, Control, ...string[]]) => !rules || allows(rules, control);
  const keyHints = keyActions()
    .filter(allowed)
    .map(([name, ...controls]) => [
      name,
      ...controls.flatMap((control) => keys[control].slice(0, 1).map(keyLabel)),
    ]);
  const gestures = touch === "gestures" ? gestureActions().filter(allowed) : [];
  const gestureHints = gestures.map(([name, , gesture]) => [name, gesture]);
  const hints = (matchMedia("(pointer: coarse)").matches ? gestureHints : keyHints).filter(
    (hint) => hint.length > 1,
  );
  if (hints.length === 0) return null;
  return (
    <ul class="key-hints" aria-label={say("input.controls")}>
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
