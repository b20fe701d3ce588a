import type { Page } from "@playwright/test";
import type { Control } from "../../src/prefs/bindings";
import { DEFAULT_KEYS } from "../../src/prefs/bindings";

/**
 * Runs in the page: presses and releases keys at one instant, and waits for the frame that shows them. Keys that
 * are sent from outside go down and up in two steps, between which a busy machine makes them repeat.
 */
export function tapKeys(codes: string[]): Promise<void> {
  const events = codes.flatMap((code) =>
    ["keydown", "keyup"].map((type) => new KeyboardEvent(type, { code, bubbles: true, cancelable: true })),
  );
  for (const event of events) document.activeElement.dispatchEvent(event);
  return new Promise((resolve) => requestAnimationFrame(() => resolve()));
}

export const keysOf = (controls: Control[]) => controls.map((control) => DEFAULT_KEYS[control][0]);

/** Taps the default key of each control. */
export const tap = (page: Page, ...controls: Control[]) => page.evaluate(tapKeys, keysOf(controls));
