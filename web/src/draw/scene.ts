import type { Board } from "../engine/state";
import type { Finesse } from "../input/finesse";
import type { Prefs } from "../prefs/schema";
import type { Chosen } from "./figures";
import type { Panel } from "./panel";
import type { Context } from "./pen";
import type { Pictures } from "./pictures";
import type { Story, Track } from "./story";

/** How the player likes a board to look. */
export type Look = Pick<Prefs, "blockSkin" | "colorBlind" | "ghostStrength" | "gridStrength" | "effects">;

/** What every painter needs for one frame. */
export interface Scene {
  ctx: Context;
  story: Story;
  pictures: Pictures<Scene>;
  now: number;
  /** Device pixels in a CSS pixel. */
  ratio: number;
  main: number | null;
  pings: readonly number[];
  chosen: Chosen;
  /** Of the own seat. */
  finesse?: Finesse;
  look: Look;
  /** Nothing may fly, shake, grow or flash. */
  calm: boolean;
  /** The canvas lies over a picture, so text needs a backing. */
  overlay: boolean;
  /** Only rules with a surge need it, so it is fetched for them. */
  paintCharge?(scene: Scene, subject: Subject): void;
}

/** One board as it is painted. */
export interface Subject {
  panel: Panel;
  board: Readonly<Board>;
  track: Track;
}

/** A panel with its board, if that has come. It is good until the next one is asked for. */
export function subjectOf({ story }: Scene, panel: Panel): Subject | undefined {
  const board = story.round.board(panel.seat);
  const track = story.tracks.get(panel.seat);
  return board && track && { panel, board, track };
}

/** How much of an effect that began at a time is still to come: from 1 down to 0, where it stays. */
export const remaining = (scene: Scene, at: number, ms: number) =>
  Math.min(1, Math.max(0, 1 - (scene.now - at) / ms));
