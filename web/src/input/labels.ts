// What keys and gamepad inputs are called. A key is bound by its place, and labelled by what is printed on it.
import { signal } from "@preact/signals";
import { commandOf } from "../prefs/bindings";
import { prefs } from "../prefs/prefs";
import { readStoredObject, writeStored } from "../prefs/storage";

const STORAGE_KEY = "rowfall.layout";

const KEY_NAMES: Record<string, string> = {
  ArrowLeft: "←",
  ArrowRight: "→",
  ArrowUp: "↑",
  ArrowDown: "↓",
  Escape: "Esc",
};

/** The standard mapping, under the names that an Xbox pad gives it. */
const BUTTON_NAMES = "A,B,X,Y,LB,RB,LT,RT,Back,Start,L3,R3,D-pad ↑,D-pad ↓,D-pad ←,D-pad →,Home".split(",");
const STICK_NAMES = ["Stick", "Right stick"];

/** The character that each key is known to type, by code. */
const layout = signal(readStoredObject(STORAGE_KEY));

// Only Chromium tells the layout, and only on a secure origin. Elsewhere it is learnt key by key.
type LayoutAware = Navigator & { keyboard?: { getLayoutMap?(): Promise<Map<string, string>> } };
(navigator as LayoutAware).keyboard?.getLayoutMap?.().then(
  (map) => {
    layout.value = { ...layout.value, ...Object.fromEntries(map) };
  },
  () => {},
);

addEventListener("keydown", (event) => commandOf(prefs.value.keys, event.code) && learnKey(event), true);

/** Remembers what a key typed, unless a modifier may have changed that. */
export function learnKey({ code, key, shiftKey, altKey, ctrlKey }: KeyboardEvent): void {
  if (shiftKey || altKey || ctrlKey || !/^\S$/u.test(key) || code.startsWith("Numpad")) return;
  if (layout.value[code] === key) return;
  layout.value = { ...layout.value, [code]: key };
  writeStored(STORAGE_KEY, JSON.stringify(layout.value));
}

export function keyLabel(code: string): string {
  const typed = layout.value[code];
  if (typeof typed === "string") {
    const capital = typed.toUpperCase();
    return capital.length === typed.length ? capital : typed; // ß is not SS
  }
  return (
    KEY_NAMES[code] ??
    code
      .replace(/^(Key|Digit)/, "")
      .replace(/^(Shift|Control|Alt|Meta)(Left|Right)$/, "$2$1")
      .replace("Control", "Ctrl")
      .replace(/([a-z])([A-Z\d])/g, "$1 $2")
  );
}

export function padLabel(input: string): string {
  const index = Number(/\d+/.exec(input));
  if (input.startsWith("Button")) return BUTTON_NAMES[index] ?? `Button ${index}`;
  const stick = STICK_NAMES[index >> 1];
  const arrow = "←→↑↓"[(index % 2) * 2 + Number(input.endsWith("+"))];
  return stick ? `${stick} ${arrow}` : `Axis ${index} ${input.at(-1)}`;
}
