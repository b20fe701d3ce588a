// Puts what the server remembers into words.
import type { Mode, Ranked } from "../net/wire";
import { isRace } from "../screens/bests";
import { capitalize, duration, points } from "../screens/format";

/** Stands for the empty name of somebody who has deleted their data. */
export const DELETED_NAME = "Deleted player";

export const dateOf = (time: string) =>
  new Date(time).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export function roundName(mode: Mode, players: number): string {
  if (mode !== "match") return capitalize(mode);
  return players === 2 ? "Duel" : `${players} players`;
}

export function rankedValue({ board, value }: Pick<Ranked, "board" | "value">): string {
  return board === "rating" ? `${value}` : (isRace(board) ? duration : points)(value);
}

export function signed(change: number): string {
  const whole = Math.round(change);
  return `${whole > 0 ? "+" : whole < 0 ? "−" : "±"}${Math.abs(whole)}`;
}

export const boardLink = (board: Ranked["board"]) => `leaderboards?board=${board}`;
