// What the HTTP API tells of finished rounds and of those who played them. Package proto defines it.
import { call, request } from "./api";
import type { Mode } from "./messages";

export type BoardName = "sprint" | "ultra" | "marathon" | "rating";

export interface Profile {
  id: string;
  /** Empty before the first round. */
  name: string;
  own: boolean;
  /** The token's data was deleted, and nothing more is kept for it. */
  deleted?: boolean;
  rating: Rating | null;
  totals: Totals;
  bests: Ranked[];
  /** Newest first. */
  history: HistoryEntry[];
  /** Asks for the next page of history, if there is one. */
  more?: string;
}

export interface Rating {
  rating: number;
  deviation: number;
  matches: number;
  /** Sure enough for the leaderboard. */
  settled: boolean;
  /** By the last match. */
  change: number;
}

export interface Totals {
  rounds: number;
  versus_rounds: number;
  versus_wins: number;
  ticks: number;
  pieces: number;
  lines: number;
  attack: number;
}

export interface HistoryEntry {
  round: string;
  played_at: string;
  mode: Mode;
  players: number;
  /** The other player's name, in a duel. */
  rival?: string;
  public: boolean;
  rated: boolean;
  void: boolean;
  has_replay: boolean;
  won: boolean;
  place: number;
  ticks: number;
  pieces: number;
  lines: number;
  score: number;
  attack: number;
}

export interface Ranked {
  board: BoardName;
  rank: number;
  id: string;
  name: string;
  /** Ticks in a sprint, and otherwise points. */
  value: number;
  round?: string;
  played_at: string;
}

/** The profile of the player with an id, or without one the token's own. */
export function getProfile({ id, token, before }: { id?: string; token?: string; before?: string }) {
  const player = id ? `players/${encodeURIComponent(id)}` : "me";
  return call<Profile>(before ? `${player}?before=${before}` : player, { token });
}

export const deletePlayer = (token: string) => request("me", { method: "DELETE", token });

export const getLeaderboard = async (board: BoardName) =>
  (await call<{ entries: Ranked[] }>(`leaderboards/${board}`)).entries;
