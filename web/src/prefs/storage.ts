// Web storage that never throws. Where the browser blocks it or it is full, values last as long as the page.

/** "local" is shared by the browser's tabs and kept; "session" belongs to one tab. */
type Area = "local" | "session";

const unsaved: Record<Area, Map<string, string | null>> = { local: new Map(), session: new Map() };

export function readStored(key: string, area: Area = "local"): string | null {
  const value = unsaved[area].get(key);
  if (value !== undefined) return value;
  try {
    return globalThis[`${area}Storage`].getItem(key);
  } catch {
    return null;
  }
}

/** Stores a value, or removes it if it is null. */
export function writeStored(key: string, value: string | null, area: Area = "local"): void {
  try {
    const storage = globalThis[`${area}Storage`];
    if (value === null) storage.removeItem(key);
    else storage.setItem(key, value);
    unsaved[area].delete(key);
  } catch {
    unsaved[area].set(key, value);
  }
}

/** Returns a stored JSON object for the caller to check, or an empty one if it is absent or damaged. */
export function readStoredObject(key: string, area: Area = "local"): Record<string, unknown> {
  try {
    const value: unknown = JSON.parse(readStored(key, area) ?? "");
    return isObject(value) ? value : {};
  } catch {
    return {};
  }
}

export function isObject(value: unknown): value is Record<string, unknown> {
  return typeof value === "object" && value !== null && !Array.isArray(value);
}
