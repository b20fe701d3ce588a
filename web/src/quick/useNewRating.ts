import { useEffect, useRef, useState } from "preact/hooks";
import { getProfile } from "../net/history";
import type { Rating } from "../net/wire";

const RETRY_MS = 1000;
const MAX_TRIES = 10;

/**
 * The player's rating once a decided match has been counted into it. The server may store that after it has
 * told the players, so the count of matches is noted beforehand, and asked for until it has risen.
 */
export function useNewRating(token: string | undefined, decided: boolean): Rating | undefined {
  const matchesBefore = useRef(0);
  const [rating, setRating] = useState<Rating>();
  useEffect(() => {
    let timer: ReturnType<typeof setTimeout> | undefined;
    let wanted = true;
    async function ask(tries: number) {
      const now = (await getProfile({ token }).catch(() => undefined))?.rating;
      if (!wanted) return;
      if (!decided) matchesBefore.current = now?.matches ?? 0;
      else if (now && now.matches > matchesBefore.current) setRating(now);
      else if (tries < MAX_TRIES) timer = setTimeout(ask, RETRY_MS * tries, tries + 1);
    }
    if (token) ask(1);
    return () => {
      wanted = false;
      clearTimeout(timer);
    };
  }, [token, decided]);
  return rating;
}
