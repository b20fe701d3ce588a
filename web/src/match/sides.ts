import type { Contender, StoredMatch } from "../net/wire";

/** A team, or a player who has none. */
export interface Side {
  members: [Contender, ...Contender[]];
  wins: number;
  won: boolean;
}

/** The sides of a match, in the order of their seats. */
export function sidesOf({ score }: StoredMatch): Side[] {
  const sides: Side[] = [];
  for (const player of score) {
    const side = sides.find(({ members }) => player.team && members[0].team === player.team);
    if (!side) {
      sides.push({ members: [player], wins: player.wins, won: player.won });
      continue;
    }
    // Somebody who left has missed the team's later wins.
    side.members.push(player);
    side.wins = Math.max(side.wins, player.wins);
    side.won ||= player.won;
  }
  return sides;
}

/** A match can be won by forfeit with the lower score. */
export const bestFirst = (a: Side, b: Side) => Number(b.won) - Number(a.won) || b.wins - a.wins;

/** Everybody, best side first. Sides that did equally well share a place, unless nobody won anything. */
export function ranking(match: StoredMatch): (Contender & { place: number })[] {
  const sides = sidesOf(match).sort(bestFirst);
  const placed = sides.some(({ won, wins }) => won || wins > 0);
  return sides.flatMap((side) => {
    const place = placed ? 1 + sides.findIndex((other) => bestFirst(side, other) === 0) : 0;
    return side.members.map((member) => ({ ...member, place }));
  });
}
