const FIRST_RETRY_SECONDS = 2;
const MAX_RETRY_SECONDS = 60;

/**
 * Asks at once, and again after as many seconds as each answer names, until the returned function is called. A
 * failure doubles the wait. A hidden tab asks nothing until it is shown, unless `evenHidden`.
 */
export function poll(ask: (stopped: AbortSignal) => Promise<number>, { evenHidden = false } = {}) {
  const stop = new AbortController();
  let timer: ReturnType<typeof setTimeout> | undefined;
  let retry = FIRST_RETRY_SECONDS;
  let asking = false;

  async function turn() {
    clearTimeout(timer);
    if (asking || (document.hidden && !evenHidden)) return;
    asking = true;
    let seconds = retry;
    try {
      seconds = await ask(stop.signal);
      retry = FIRST_RETRY_SECONDS;
    } catch {
      retry = Math.min(2 * retry, MAX_RETRY_SECONDS);
    }
    asking = false;
    if (!stop.signal.aborted) timer = setTimeout(turn, 1000 * seconds);
  }

  document.addEventListener("visibilitychange", turn, { signal: stop.signal });
  void turn();
  return () => {
    stop.abort();
    clearTimeout(timer);
  };
}
