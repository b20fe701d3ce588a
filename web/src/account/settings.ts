// Keeps a player's settings the same on all their devices.
import { call } from "../net/api";
import type { Preferences } from "../net/wire";
import { formatPrefs } from "../prefs/file";
import { prefs, setPrefs } from "../prefs/prefs";
import { readPrefs } from "../prefs/schema";
import { isObject, readStoredObject, writeStored } from "../prefs/storage";

const ROUTE = "me/settings";
/** The settings as this device and the server last agreed on them, and whose they are. */
const AGREED = "rowfall.prefs.agreed";
/** A slider makes many changes. */
const SETTLE_MS = 800;

const present = () => formatPrefs(prefs.peek());
const agree = (id: string, text: string) => writeStored(AGREED, JSON.stringify({ id, text }));

async function push(id: string) {
  const text = present();
  await call(ROUTE, { method: "POST", body: { settings: JSON.parse(text) }, keepalive: true });
  agree(id, text);
}

/** A change made here since the last agreement wins. Otherwise the server's does, as on a new device. */
async function reconcile(id: string, stopped: () => boolean) {
  const changedHere = () => {
    const agreed = readStoredObject(AGREED);
    return agreed.id === id && agreed.text !== present();
  };
  if (changedHere()) return push(id);
  const { settings } = await call<Preferences>(ROUTE);
  if (stopped()) return;
  if (!isObject(settings) || changedHere()) return push(id);
  const theirs = readPrefs(settings);
  agree(id, formatPrefs(theirs));
  if (formatPrefs(theirs) !== present()) setPrefs(theirs);
}

/** Returns what stops it. After a failure, the next change or visit tries again. */
export function followSettings(id: string): () => void {
  let timer: ReturnType<typeof setTimeout> | undefined;
  let stopped = false;
  const now = () => void reconcile(id, () => stopped).catch(() => {});
  const unsubscribe = prefs.subscribe(() => {
    if (timer && readStoredObject(AGREED).text === present()) return;
    clearTimeout(timer);
    timer = setTimeout(now, timer ? SETTLE_MS : 0);
  });
  return () => {
    stopped = true;
    clearTimeout(timer);
    unsubscribe();
  };
}
