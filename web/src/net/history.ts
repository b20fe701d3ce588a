// What the HTTP API tells of finished matches and rounds and of those who played them.
import { call, request } from "./api";
import { shownName } from "./bots";
import type { BoardName, HeadToHead, Leaderboard, Profile, Progress, Round, StoredMatch } from "./wire";

interface ProfileQuery {
  id?: string;
  token?: string;
  /** A profile's `more`, for its next page of rounds. */
  before?: string;
  /** A profile's `more_matches`, for its next page of matches. */
  matches_before?: string;
}

/** The profile of the player with an id, or without one the token's own. */
export function getProfile({ id, token, ...pages }: ProfileQuery) {
  const player = id ? `players/${encodeURIComponent(id)}` : "me";
  const query = `${new URLSearchParams(pages)}`;
  return call<Profile>(query ? `${player}?${query}` : player, { token });
}

export const getProgress = (id: string) => call<Progress>(`players/${encodeURIComponent(id)}/progress`);

/** The token lets a player see their own match while its room's spectator delay still hides it. */
export async function getMatch(id: string, token?: string): Promise<StoredMatch> {
  const match = await call<StoredMatch>(`matches/${encodeURIComponent(id)}`, { token });
  return { ...match, score: match.score.map((player) => ({ ...player, name: shownName(player) })) };
}

export const getRound = (id: string, token?: string) =>
  call<Round>(`rounds/${encodeURIComponent(id)}`, { token });

export const deletePlayer = () => request("me", { method: "DELETE" });

export const getRecord = (id: string) => call<HeadToHead>(`players/${encodeURIComponent(id)}/record`);

export type Period = "all" | "week";

export const getLeaderboard = (board: BoardName, period: Period) =>
  call<Leaderboard>(`leaderboards/${board}?period=${period}`);
