import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../net/api";
import type { Answer } from "./useAnswer";

/** Each wait is this much longer than the one before. All of them together outlast any spectator delay. */
const STEP_MS = 400;
const MAX_TRIES = 30;
/** Players are told of a result a moment before it is stored, so the first misses are no news. */
const QUIET_TRIES = 2;

export const isMissing = (error: unknown) => error instanceof ApiError && error.code === "not_found";

const isForbidden = (error: unknown) => error instanceof ApiError && error.code === "forbidden";

/**
 * A stored result. It is asked for again while it may yet be had, while a part of it is to come, and when an input
 * changes. Without `get` nothing is asked.
 */
export function useStored<T>(
  get: (() => Promise<T>) | undefined,
  isPartial: (value: T) => unknown,
  inputs: unknown[],
): Answer<T> {
  const [answer, setAnswer] = useState<Answer<T>>({});
  useEffect(() => {
    if (!get) return;
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    const ask = async (tries: number) => {
      const { value, error }: Answer<T> = await get().then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!wanted) return;
      if (value) setAnswer({ value });
      else if (tries > QUIET_TRIES || !isMissing(error)) setAnswer((old) => (old.value ? old : { error }));
      const settled = value ? !isPartial(value) : isForbidden(error);
      if (!settled && tries < MAX_TRIES) timer = setTimeout(ask, STEP_MS * tries, tries + 1);
    };
    ask(1);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setAnswer({});
    };
  }, inputs);
  return answer;
}
