// What the browser remembers of the practice room.
import { computed } from "@preact/signals";
import { WHOLE_ROW } from "../engine/gravity";
import { TICK_RATE } from "../engine/state";
import type { Preset } from "../net/wire";
import { PRESET_NAMES } from "../screens/presets";
import { remembered } from "../screens/remembered";
import type { Conditions } from "./sandbox";

/** In rows a second. The last is the rules' own. */
export const GRAVITIES = [0, 0.5, 1, 2, 5, 10, 30, 20 * TICK_RATE, null];
export const MAX_RATE = 180;

export const preset = remembered<Preset>("practice-preset", "versus", (name) => PRESET_NAMES.includes(name));
export const gravityStep = remembered("practice-gravity", 0, (step) => step in GRAVITIES);
export const rate = remembered("practice-rate", 0, (rows) => rows >= 0 && rows <= MAX_RATE);
export const messy = remembered("practice-messy", false);
export const redoFaults = remembered("practice-redo-faults", false);

export const conditions = computed((): Conditions => {
  const rows = GRAVITIES[gravityStep.value] ?? null;
  return { gravity: rows && Math.ceil((rows * WHOLE_ROW) / TICK_RATE), rate: rate.value, messy: messy.value };
});
