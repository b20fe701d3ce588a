import { useEffect, useState } from "preact/hooks";

const POLL_MS = 200;

/** Follows a value that no signal announces, such as one that depends on the time. */
export function usePolled<T>(read: () => T): T {
  const value = read();
  const [, redraw] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => read() !== value && redraw((n) => n + 1), POLL_MS);
    return () => clearInterval(timer);
  });
  return value;
}
