import { useEffect, useMemo, useState } from "preact/hooks";

/** Neither field is set while the answer is on its way. */
export interface Answer<T> {
  value?: T;
  error?: Error;
}

/** Asks, and asks again when an input changes. The answer to an earlier question is never returned. */
export function useAnswer<T>(ask: () => Promise<T>, inputs: unknown[]): Answer<T> {
  const question = useMemo(() => ({}), inputs);
  const [latest, setLatest] = useState<Answer<T> & { question?: object }>({});
  useEffect(() => {
    let wanted = true;
    ask().then(
      (value) => wanted && setLatest({ question, value }),
      (error) => wanted && setLatest({ question, error }),
    );
    return () => {
      wanted = false;
    };
  }, [question]);
  return latest.question === question ? latest : {};
}
