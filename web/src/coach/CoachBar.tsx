import type { GradedPiece } from "../net/wire";
import { IconButton } from "../ui/Icon";
import type { Grading } from "./useAnalysis";
import { adviceOf, GRADES, isMistake } from "./wording";
import "./coach.css";

interface Props {
  grading: Grading;
  /** The index of the piece in play. */
  current: number;
  onGo(index: number): void;
  onRetry(index: number): void;
}

function summaryOf(pieces: GradedPiece[]): string {
  const counts = (["blunder", "mistake", "inaccuracy"] as const).flatMap((grade) => {
    const count = pieces.filter((piece) => piece.grade === grade).length;
    return count ? `${count} ${GRADES[grade][count === 1 ? 0 : 1].toLowerCase()}` : [];
  });
  return `${counts.join(", ") || "No faults"} in ${pieces.length} ${pieces.length === 1 ? "piece" : "pieces"}`;
}

/** The coach's word on the piece in play, and the way from one mistake to the next. It wraps around. */
export function CoachBar({ grading: { analysis, progress, error }, current, onGo, onRetry }: Props) {
  if (!analysis) {
    const working = progress?.graded
      ? `The coach is looking at this game… ${Math.floor((100 * progress.graded) / progress.of)}%`
      : "Waiting for the coach, who starts once spectators have seen the round…";
    return (
      <p class={error ? "coach-bar error" : "coach-bar hint"} role={error ? "alert" : "status"}>
        {error?.message ?? working}
      </p>
    );
  }
  const { pieces } = analysis;
  const piece = pieces[current];
  const mistakes = pieces.flatMap((each, index) => (isMistake(each) ? index : []));
  const previous = mistakes.findLast((index) => index < current) ?? mistakes.at(-1);
  const next = mistakes.find((index) => index > current) ?? mistakes[0];
  return (
    <section class="coach-bar" aria-label="Coach">
      {previous !== undefined && next !== undefined && (
        <div class="steps">
          <IconButton icon="onward" label="Previous mistake" onClick={() => onGo(previous)} />
          <IconButton icon="onward" label="Next mistake" onClick={() => onGo(next)} />
        </div>
      )}
      <div class="grow">
        <p class="coach-word" data-grade={piece?.grade}>
          <b>{piece ? GRADES[piece.grade][0] : "The game is over."}</b> {piece && adviceOf(piece)}
        </p>
        <p class="hint clip">
          {piece && `Piece ${current + 1} · `}
          {summaryOf(pieces)}
        </p>
      </div>
      {piece?.better && (
        <button type="button" class="primary" onClick={() => onRetry(current)}>
          Retry
        </button>
      )}
    </section>
  );
}

/** A lane of the chart, with a mark at each mistake. */
export function MistakeMarks({ pieces, length }: { pieces: GradedPiece[]; length: number }) {
  return (
    <div class="mistake-marks" aria-hidden>
      {pieces.filter(isMistake).map(({ tick, grade }) => (
        <i key={tick} data-grade={grade} style={{ left: `${(100 * tick) / length}%` }} />
      ))}
    </div>
  );
}
