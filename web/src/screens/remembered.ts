import { type Signal, signal } from "@preact/signals";
import { readStoredObject, writeStored } from "../prefs/storage";

/** A signal that the browser keeps, and shares between its tabs. A stored value that is not valid is ignored. */
export function remembered<T>(
  name: string,
  fallback: T,
  valid = (value: T): boolean => value !== null,
): Signal<T> {
  const key = `rowfall.${name}`;
  const load = () => {
    const value = readStoredObject(key).value as T;
    return typeof value === typeof fallback && valid(value) ? value : fallback;
  };
  const current = signal(load());
  current.subscribe((value) => writeStored(key, JSON.stringify({ value })));
  globalThis.addEventListener?.("storage", (event) => {
    if (event.key === key) current.value = load();
  });
  return current;
}
