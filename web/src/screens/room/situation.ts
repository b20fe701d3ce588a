// Puts a room's state into words.
import type { Entrant, Result, Room, StoredMatch, You } from "../../net/wire";

/** Who won, as a headline for the member with the given id. */
export function headline(winners: readonly Entrant[], me?: string, prize = ""): string {
  const [first] = winners;
  if (!first) return "Draw";
  if (winners.some(({ id }) => id === me)) return `${first.team ? "Your team wins" : "You win"}${prize}`;
  return `${sideName(first)} wins${prize}`;
}

export function verdict(result: Result, me?: string): string {
  if (result.void) return "Round voided";
  const seats = result.match_winners ?? result.winners;
  const winners = result.standings.filter(({ seat }) => seats.includes(seat));
  return headline(winners, me, result.match_over ? "" : " the round");
}

/** The last word on a room's play: a match can be decided after its last round, or without one. */
export function lastWord({ phase, match_winners }: Room, result: Result | null, me?: string) {
  return phase === "lobby" && match_winners ? headline(match_winners, me) : result && verdict(result, me);
}

/** What the loser of a forfeit did. */
export const absence = ({ rounds, fixture }: StoredMatch) =>
  fixture && rounds.length === 0 ? "did not come" : "left";

export const sideName = ({ team, name }: Entrant) => (team ? `Team ${team}` : name);

/** One entrant for each side: for each team, or else for each player. */
export function sides<T extends Entrant>(players: readonly T[]): T[] {
  return players.filter(
    (player) => !player.team || players.find(({ team }) => team === player.team) === player,
  );
}

/** Whether to offer a seat. A referee is not expected to play. */
export const maySit = (room: Room, you: You) =>
  you.seat_kept || (you.role === "spectator" && !room.invitational && !(you.host && room.settings.refereed));

/** Whom a pause is waiting for. */
export function absent({ players }: Room): string {
  const [first, ...others] = players.filter((player) => !player.connected);
  return first && others.length === 0 ? first.name : "the players";
}

/** What a lobby is waiting for. */
export function awaited(room: Room): string {
  if (room.decided) return "The match is decided";
  if (room.held) return "The host is holding the start";
  if (room.settings.mode !== "match") return "Ready when you are";
  const present = room.players.filter((player) => player.connected);
  if (present.length < 2 || room.reserved?.length) return "Waiting for players";
  if (present.every(({ team }) => team && team === present[0]?.team)) return "Waiting for a second team";
  const ready = present.filter((player) => player.ready).length;
  const away = room.players.find((player) => !player.connected);
  if (away && ready === present.length) return `Waiting a moment for ${away.name} to come back`;
  return `${ready} of ${present.length} ready`;
}
