import type { Grade, GradedPiece, Reason } from "../net/wire";

export const GRADES: Record<Grade, [one: string, many: string]> = {
  best: ["Best", "best"],
  good: ["Good", "good"],
  inaccuracy: ["Inaccuracy", "inaccuracies"],
  mistake: ["Mistake", "mistakes"],
  blunder: ["Blunder", "blunders"],
};

export const REASONS: Record<Reason, string> = {
  too_high: "Left no room for the next pieces.",
  missed_spin: "Missed a spin.",
  missed_quad: "Missed a quad.",
  spoiled_slot: "Blocked the slot for a T-spin.",
  covered_well: "Covered the well.",
  hole: "Made a hole.",
  should_dig: "Should have dug down.",
  buried: "Buried a hole deeper.",
  broke_chain: "Broke the back-to-back chain.",
  wasted_t: "Spent a T that could have spun.",
  burned: "Cleared rows that could have been an attack.",
  rough: "Left the surface jagged.",
  poor_fit: "The next pieces fit worse this way.",
};

/** Whether the chart marks it. */
export const isMistake = ({ grade }: GradedPiece) => grade === "mistake" || grade === "blunder";

/** Why the piece was not the best, and which other piece to play if any. */
export function adviceOf({ reason, better, played }: GradedPiece): string {
  if (!reason || !better) return "";
  return REASONS[reason] + (better.kind === played.kind ? "" : ` Play the ${better.kind} instead.`);
}
