// TETR.IO's names for keys and gamepad inputs.
import { PAD_INPUT } from "../../prefs/bindings";
import { keyCodeOf } from "../keycodes";

/** Most keys are a `KeyboardEvent.code` in capitals. The game also takes these names, which say what a key types. */
const ALIASES: [RegExp, string][] = [
  [/^[A-Z]$/, "KEY$&"],
  [/^\d$/, "DIGIT$&"],
  [/^(LEFT|RIGHT|UP|DOWN)$/, "ARROW$&"],
  [/^(SHIFT|CONTROL|ALT)$/, "$&LEFT"],
];

/** Our name for an input, if it can be bound. */
export function inputOf(theirs: string): { device: "keys" | "pad"; input: string } | undefined {
  const name = theirs.trim().toUpperCase();
  const pad = name
    .replace(/^BUTTON_/, "Button")
    .replace(/^AXIS_(\d+)_(POS|NEG)$/, (_, axis, way) => `Axis${axis}${way === "POS" ? "+" : "-"}`);
  if (PAD_INPUT.test(pad)) return { device: "pad", input: pad };
  const code = keyCodeOf(ALIASES.reduce((text, [alias, meaning]) => text.replace(alias, meaning), name));
  return code ? { device: "keys", input: code } : undefined;
}
