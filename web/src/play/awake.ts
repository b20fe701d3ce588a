/** Keeps the screen on until the returned function is called, where the browser offers that. */
export function stayAwake(): () => void {
  const ended = new AbortController();
  const take = async () => {
    if (document.hidden) return;
    try {
      const lock = await navigator.wakeLock.request("screen");
      if (ended.signal.aborted) await lock.release();
      else ended.signal.addEventListener("abort", () => lock.release());
    } catch {
      // Plain http has no wake lock, and a low battery refuses one. The round goes on without.
    }
  };
  // A browser drops the lock of a tab that is hidden.
  document.addEventListener("visibilitychange", take, { signal: ended.signal });
  take();
  return () => ended.abort();
}
