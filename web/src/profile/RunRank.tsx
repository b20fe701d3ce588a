import { getProfile } from "../net/history";
import { capitalize } from "../screens/format";
import { useAnswer } from "../ui/useAnswer";
import { boardLink } from "./wording";

/** Tells the player of a solo round its rank, if it has entered a leaderboard. */
export function RunRank({ round, token }: { round: string; token?: string }) {
  const entry = useAnswer(() => getProfile({ token }), [round]).value?.bests.find(
    (best) => best.round === round,
  );
  if (!entry) return null;
  return (
    <a href={boardLink(entry.board)} target="_blank" rel="noopener">
      Number {entry.rank} on the {capitalize(entry.board)} leaderboard
    </a>
  );
}
