import type { Grade, GradedPiece, Reason } from "../net/wire";

/** The least that each grade loses, in rows of attack. */
const COSTS: Record<Grade, number> = { best: 0, good: 0, inaccuracy: 1, mistake: 2, blunder: 8 };

export interface Lesson {
  reason: Reason;
  /** How many pieces went wrong for that reason. */
  count: number;
  /** The first of the worst of them. */
  piece: GradedPiece;
}

const costOf = (pieces: GradedPiece[]) => pieces.reduce((sum, { grade }) => sum + COSTS[grade], 0);

/** The kind of mistake that cost a game most, if there was any. */
export function lessonOf(pieces: GradedPiece[]): Lesson | undefined {
  const reasons = [...new Set(pieces.flatMap(({ reason }) => reason ?? []))];
  // Nearly every lost game ends too high, so what led there teaches more.
  const causes = reasons.length > 1 ? reasons.filter((reason) => reason !== "too_high") : reasons;
  const [worst = []] = causes
    .map((cause) => pieces.filter(({ reason }) => reason === cause))
    .sort((a, b) => costOf(b) - costOf(a));
  const [piece] = worst.toSorted((a, b) => COSTS[b.grade] - COSTS[a.grade]);
  return piece?.reason && { reason: piece.reason, count: worst.length, piece };
}
