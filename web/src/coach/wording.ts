import { say } from "../lang/say";
import type { GradedPiece } from "../net/wire";

/** Whether the chart marks it. */
export const isMistake = ({ grade }: GradedPiece) => grade === "mistake" || grade === "blunder";

/** Why the piece was not the best, and which other piece to play if any. */
export function adviceOf({ reason, better, played }: GradedPiece): string {
  if (!reason || !better) return "";
  const why = say(`coach.reason.${reason}`);
  return better.kind === played.kind ? why : say("coach.playInstead", { why, piece: better.kind });
}
