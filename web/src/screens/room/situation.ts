// Puts a room's state into words.

import { say } from "../../lang/say";
import type { Entrant, Result, Room, Settings, StoredMatch, You } from "../../net/wire";

/** Who won, as a headline for the member with the given id. */
export function headline(
  winners: readonly Entrant[],
  me?: string,
  prize: "match" | "round" = "match",
): string {
  const [first] = winners;
  if (!first) return say("room.draw");
  if (winners.some(({ id }) => id === me))
    return first.team ? say(`room.yourTeamWins.${prize}`) : say(`room.youWin.${prize}`);
  return say(`room.otherWins.${prize}`, { name: sideName(first) });
}

export function verdict(result: Result, me?: string): string {
  if (result.void) return say("room.roundVoided");
  const seats = result.match_winners ?? result.winners;
  const winners = result.standings.filter(({ seat }) => seats.includes(seat));
  return headline(winners, me, result.match_over ? "match" : "round");
}

/** The last word on a room's play: a match can be decided after its last round, or without one. */
export function lastWord({ phase, match_winners }: Room, result: Result | null, me?: string) {
  return phase === "lobby" && match_winners ? headline(match_winners, me) : result && verdict(result, me);
}

/** What the loser of a forfeit did. */
export const absence = ({ rounds, fixture }: StoredMatch) =>
  fixture && rounds.length === 0 ? "absent" : "left";

export const sideName = ({ team, name }: Entrant) => (team ? say("common.team", { team }) : name);

/** One entrant for each side: for each team, or else for each player. */
export function sides<T extends Entrant>(players: readonly T[]): T[] {
  return players.filter(
    (player) => !player.team || players.find(({ team }) => team === player.team) === player,
  );
}

/** Whether to offer a seat. A referee is not expected to play. */
export const maySit = (room: Room, you: You) =>
  you.seat_kept || (you.role === "spectator" && !room.invitational && !(you.host && room.settings.refereed));

/** What a lobby is waiting for. */
export function awaited(room: Room): string {
  if (room.decided) return say("room.matchIsDecided");
  if (room.held) return say("room.hostIsHoldingStart");
  if (room.settings.mode !== "match") return say("room.readyWhenYouAre");
  const present = room.players.filter((player) => player.connected);
  if (present.length < 2 || room.reserved?.length) return say("room.waitingForPlayers");
  if (present.every(({ team }) => team && team === present[0]?.team)) return say("room.waitingForSecondTeam");
  const ready = present.filter((player) => player.ready).length;
  const away = room.players.find((player) => !player.connected);
  if (away && ready === present.length) return say("room.waitingMomentForName", { name: away.name });
  return say("room.readyCount", { ready, total: present.length });
}

/** The two sides of a duel or of a match of two teams, the member's own first. */
export function facing<T extends Entrant>(players: readonly T[], me?: string): T[] | undefined {
  const pair = sides(players);
  if (pair.length !== 2) return;
  const own = players.find(({ id }) => id === me);
  const second = own && (own.team ? own.team === pair[1]?.team : own === pair[1]);
  return second ? pair.toReversed() : pair;
}

export type Tone = "won" | "lost" | "neutral";

/** What an outcome means to a member. It is neutral to a spectator, and if nobody won. */
export function toneOf(winners: readonly Entrant[], players: readonly Entrant[], me?: string): Tone {
  if (winners.some(({ id }) => id === me)) return "won";
  return winners.length > 0 && players.some(({ id }) => id === me) ? "lost" : "neutral";
}

/**
 * A finished match's players with their wins, from what the room has told. Seats can change hands while the score is
 * on show, and the host can have changed it since the last round.
 */
export function finalScore({ players, match_winners = [] }: Room, last: Result | null): Entrant[] {
  const played = last?.standings.toSorted((a, b) => a.seat - b.seat) ?? players;
  return played.map((player) => match_winners.find(({ id }) => id === player.id) ?? player);
}

/** The places of a free-for-all that one round decided. */
export function podiumOf({ first_to, win_by_two, teams }: Settings, last: Result | null) {
  const single = first_to === 1 && !win_by_two && teams < 2;
  return single && last?.match_over && last.standings.length > 2 ? last.standings : undefined;
}

/** Whether a member's Ready would leave a tournament opponent on the clock. */
export function startsNoShowClock({ tournament, held, decided, players }: Room, me?: string): boolean {
  const seated = players.some(({ id }) => id === me);
  return !!tournament && !held && !decided && seated && !players.some(({ ready }) => ready);
}
