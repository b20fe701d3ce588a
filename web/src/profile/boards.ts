// The leaderboards, as the pages name and play them.

import { say } from "../lang/say";
import type { BoardName, Settings } from "../net/wire";

export type SoloBoard = Exclude<BoardName, "rating">;

export const DIG_BOARDS = ["dig10", "dig18", "dig100"] as const;

export const boardTitle = (board: BoardName) => say(`profile.board.${board}`);

/** The settings that a run on a board is played by. */
export function settingsFor(board: SoloBoard): Partial<Settings> {
  const [, mode, rows] = /(\D+)(\d*)/.exec(board) ?? [];
  return { mode: mode as Settings["mode"], ...(rows && { goal_garbage: Number(rows) }) };
}
