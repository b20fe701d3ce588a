// What differs between rebinding the keyboard and rebinding a gamepad.
import { capturePads } from "../input/gamepad";
import { keyLabel, learnKey, padLabel } from "../input/labels";
import { PAD_INPUT } from "../prefs/bindings";
import { isKeyCode } from "./keycodes";

export interface Device {
  readonly field: "keys" | "pad";
  label(input: string): string;
  /** Reports each input that is pressed until the signal aborts. */
  capture(onInput: (input: string) => void, signal: AbortSignal): void;
}

export const KEYBOARD: Device = {
  field: "keys",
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
  label: padLabel,
  capture(onInput, signal) {
    capturePads(({ input, down }) => down && PAD_INPUT.test(input) && onInput(input), signal);
  },
};
