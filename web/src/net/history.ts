// What the HTTP API tells of finished rounds and of those who played them.
import { call, request } from "./api";
import type { BoardName, Leaderboard, Profile } from "./wire";

/** The profile of the player with an id, or without one the token's own. */
export function getProfile({ id, token, before }: { id?: string; token?: string; before?: string }) {
  const player = id ? `players/${encodeURIComponent(id)}` : "me";
  return call<Profile>(before ? `${player}?before=${before}` : player, { token });
}

export const deletePlayer = (token: string) => request("me", { method: "DELETE", token });

export const getLeaderboard = async (board: BoardName) =>
  (await call<Leaderboard>(`leaderboards/${board}`)).entries;
