import { getMatch } from "../net/history";
import type { StoredMatch } from "../net/wire";
import { useStored } from "../ui/useStored";

/** Whether a rating change is still to come. Deleted players get none. */
export const awaitsRating = ({ rated, winners, score }: StoredMatch) =>
  rated && winners.length > 0 && score.some(({ id, rating }) => id && !rating);

/** A stored match, with its rating changes once they come. It is asked for again when the version changes. */
export const useMatch = (id: string | undefined, token: string | undefined, version = "") =>
  useStored(id ? () => getMatch(id, token) : undefined, awaitsRating, [id, token, version]);
