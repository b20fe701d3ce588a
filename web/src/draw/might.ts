// How big a clear or an attack is, on the one scale that picture, sound and touch share.
import type { Lock } from "../engine/state";

/** The rows of an attack that is as big as any looks and sounds. */
const UTMOST = 14;

/** From here on an attack shakes a board. A plain quad just does. */
export const BIG = 4 / UTMOST;

/** From 0 to 1. */
export const mightOfRows = (rows: number) => Math.min(1, rows / UTMOST);

/** A lock counts for the spike that it adds to, and more in a combo, in a chain, or for an empty board. */
export const mightOf = (lock: Lock, chain: number, spike: number) =>
  mightOfRows(spike + lock.combo / 2 + (lock.back_to_back ? chain : 0) + (lock.perfect ? 6 : 0));
