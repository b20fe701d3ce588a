// What a phone's owner feels of their own board.
import { mightOfRows } from "../draw/might";
import type { Happening } from "../draw/story";
import { prefs } from "../prefs/prefs";

const touchScreen = globalThis.matchMedia?.("(pointer: coarse)");

/** Milliseconds of buzz and of rest, by turns. */
function patternOf(happening: Happening, might: number): number[] {
  if (happening.type === "incoming") {
    const buzz = 20 + 50 * mightOfRows(happening.rows);
    return [buzz, 60, buzz];
  }
  if (happening.type !== "lock") return [];
  if (happening.lock.cleared) return [25 + 95 * might];
  return happening.fell > 1 ? [10] : [];
}

/** `might` is that of the board's latest lock. */
export function feel(happening: Happening, might: number) {
  if (!prefs.peek().haptics || !touchScreen?.matches) return;
  const pattern = patternOf(happening, might);
  if (pattern.length > 0) navigator.vibrate?.(pattern.map(Math.round));
}
