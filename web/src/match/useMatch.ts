import { useEffect, useState } from "preact/hooks";
import { ApiError } from "../net/api";
import { getMatch } from "../net/history";
import type { StoredMatch } from "../net/wire";
import type { Answer } from "../ui/useAnswer";

/** Each wait is this much longer than the one before. All of them together outlast any spectator delay. */
const STEP_MS = 400;
const MAX_TRIES = 30;
/** Players are told of a match a moment before it is stored, so the first misses are no news. */
const QUIET_TRIES = 2;

export const isMissing = (error: unknown) => error instanceof ApiError && error.code === "not_found";

const isForbidden = (error: unknown) => error instanceof ApiError && error.code === "forbidden";

/** Whether a rating change is still to come. Deleted players get none. */
export const awaitsRating = ({ rated, winners, score }: StoredMatch) =>
  rated && winners.length > 0 && score.some(({ id, rating }) => id && !rating);

/**
 * A stored match. It is asked for again while it may yet be had, while its rating changes are to come, and when
 * the version changes.
 */
export function useMatch(
  id: string | undefined,
  token: string | undefined,
  version = "",
): Answer<StoredMatch> {
  const [answer, setAnswer] = useState<Answer<StoredMatch>>({});
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    async function ask(match: string, tries: number) {
      const { value, error }: Answer<StoredMatch> = await getMatch(match, token).then(
        (value) => ({ value }),
        (error) => ({ error }),
      );
      if (!wanted) return;
      if (value) setAnswer({ value });
      else if (tries > QUIET_TRIES || !isMissing(error)) setAnswer((old) => (old.value ? old : { error }));
      const settled = value ? !awaitsRating(value) : isForbidden(error);
      if (!settled && tries < MAX_TRIES) timer = setTimeout(ask, STEP_MS * tries, match, tries + 1);
    }
    if (id) ask(id, 1);
    return () => {
      wanted = false;
      clearTimeout(timer);
      setAnswer({});
    };
  }, [id, token, version]);
  return answer;
}
