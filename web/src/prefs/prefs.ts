// The player's preferences: kept in the browser, and the same in all its tabs.
import { type ReadonlySignal, signal } from "@preact/signals";
import { formatPrefs } from "./file";
import { type Prefs, readPrefs } from "./schema";
import { readStoredObject, writeStored } from "./storage";

const STORAGE_KEY = "rowfall.prefs";

const load = () => readPrefs(readStoredObject(STORAGE_KEY));
const current = signal(load());

export const prefs: ReadonlySignal<Prefs> = current;

export function setPrefs(changes: Partial<Prefs>): void {
  current.value = { ...current.value, ...changes };
  writeStored(STORAGE_KEY, formatPrefs(current.value));
}

globalThis.addEventListener?.("storage", ({ key }) => {
  if (key === STORAGE_KEY || key === null) current.value = load();
});

const motionQuery = globalThis.matchMedia?.("(prefers-reduced-motion: reduce)");
const systemReducesMotion = signal(motionQuery?.matches ?? false);
motionQuery?.addEventListener("change", ({ matches }) => {
  systemReducesMotion.value = matches;
});

/** Whether to hold back on animation: the player's choice, or else the system's. */
export function reducedMotion(): boolean {
  const choice = current.value.reducedMotion;
  return choice === "system" ? systemReducesMotion.value : choice === "on";
}
