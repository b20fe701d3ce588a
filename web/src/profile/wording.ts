// Puts what the server remembers into words.

import { say } from "../lang/say";
import type { Period } from "../net/history";
import type { Mode, Ranked } from "../net/wire";
import { isRace } from "../screens/bests";
import { duration, points } from "../screens/format";

/** Stands for the empty name of somebody who has deleted their data. */
export const deletedName = () => say("profile.deletedPlayer");

export function roundName(mode: Mode, players: number): string {
  if (mode !== "match") return say(`common.mode.${mode}`);
  return players === 2 ? say("common.duel") : say("common.playerCount", { count: players });
}

export function rankedValue({ board, value }: Pick<Ranked, "board" | "value">): string {
  return board === "rating" ? `${value}` : (isRace(board) ? duration : points)(value);
}

export function signed(change: number): string {
  const whole = Math.round(change);
  return `${whole > 0 ? "+" : whole < 0 ? "−" : "±"}${Math.abs(whole)}`;
}

export const boardLink = (board: Ranked["board"], period: Period = "all") =>
  `leaderboards?board=${board}${period === "week" ? "&period=week" : ""}`;
