import type { Side, TournamentMatch } from "../../net/wire";
import type { Known } from "../data/known";

/** The match that fills a side, looking through byes, which nobody is shown. */
export function originOf(t: Known, side: Side): { match: TournamentMatch; loser: boolean } | undefined {
  const match = t.matchById.get(side.winner_of ?? side.loser_of);
  if (!match || side.empty) return;
  if (match.number) return { match, loser: !!side.loser_of };
  return match.sides.map((earlier) => originOf(t, earlier)).find(Boolean);
}
