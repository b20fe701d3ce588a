// What keys and gamepad inputs are called. A key is bound by its place, and labelled by what is printed on it.
import { signal } from "@preact/signals";
import { say } from "../lang/say";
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
const buttonNames = () => [
  ..."A B X Y LB RB LT RT".split(" "),
  say("input.padBack"),
  say("input.padStart"),
  "L3",
  "R3",
  ...[..."↑↓←→"].map((arrow) => say("input.pad", { arrow })),
  say("input.padHome"),
];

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
  const [, modifier, side] = /^(Shift|Control|Alt|Meta)(Left|Right)$/.exec(code) ?? [];
  if (modifier) return say("input.modifierKey", { side, key: modifier.replace("Control", "Ctrl") });
  if (code === "Space") return say("common.spaceKey");
  if (/^Numpad./.test(code)) return say("input.numpadKey", { key: code.slice("Numpad".length) });
  return KEY_NAMES[code] ?? code.replace(/^(Key|Digit)/, "").replace(/([a-z])([A-Z\d])/g, "$1 $2");
}

export function padLabel(input: string): string {
  const index = Number(/\d+/.exec(input));
  if (input.startsWith("Button")) return buttonNames()[index] ?? say("input.button", { index });
  const arrow = "←→↑↓"[(index % 2) * 2 + Number(input.endsWith("+"))];
  if (index < 2) return say("input.stickArrow", { arrow });
  return index < 4
    ? say("input.rightStickArrow", { arrow })
    : say("input.axis", { index, sign: input.at(-1) });
}
