// What differs between rebinding the keyboard and rebinding a gamepad.
import { capturePads } from "../input/gamepad";
import { keyLabel, learnKey, padLabel } from "../input/labels";
import { PAD_INPUT } from "../prefs/bindings";
import { isKeyCode } from "./keycodes";

export interface Device {
  readonly field: "keys" | "pad";
  readonly noun: string;
  readonly hint: string;
  label(input: string): string;
  /** Reports each input that is pressed until the signal aborts. */
  capture(onInput: (input: string) => void, signal: AbortSignal): void;
}

export const KEYBOARD: Device = {
  field: "keys",
  noun: "key",
  hint: "Keys go by their place on the keyboard, whatever the layout.",
  label: keyLabel,
  capture(onInput, signal) {
    const onKey = (event: KeyboardEvent) => {
      if (event.defaultPrevented || !isKeyCode(event.code)) return;
      event.preventDefault();
      if (event.repeat) return;
      learnKey(event);
      onInput(event.code);
    };
    addEventListener("keydown", onKey, { signal, capture: true });
  },
};

export const GAMEPAD: Device = {
  field: "pad",
  noun: "button",
  hint: "The browser finds a gamepad once you press one of its buttons.",
  label: padLabel,
  capture(onInput, signal) {
    capturePads(({ input, down }) => down && PAD_INPUT.test(input) && onInput(input), signal);
  },
};
