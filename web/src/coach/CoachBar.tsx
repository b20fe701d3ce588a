import type { GradedPiece } from "../net/wire";
import { IconButton } from "../ui/Icon";
import type { Grading } from "./useAnalysis";
import { adviceOf, isMistake } from "./wording";
import "./coach.css";
import { listOf } from "../lang/intl";
import { say } from "../lang/say";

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
    return count ? say(`coach.faults.${grade}`, { count }) : [];
  });
  return say("coach.summary", { faults: listOf(counts) || say("coach.noFaults"), count: pieces.length });
}

/** The coach's word on the piece in play, and the way from one mistake to the next. It wraps around. */
export function CoachBar({ grading: { analysis, progress, error }, current, onGo, onRetry }: Props) {
  if (!analysis) {
    const working = progress?.graded
      ? say("coach.looking", { percent: Math.floor((100 * progress.graded) / progress.of) })
      : say("coach.waitingForCoachWhoStarts");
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
    <section class="coach-bar" aria-label={say("coach.coach")}>
      {previous !== undefined && next !== undefined && (
        <div class="steps">
          <IconButton icon="onward" label={say("coach.previousMistake")} onClick={() => onGo(previous)} />
          <IconButton icon="onward" label={say("coach.nextMistake")} onClick={() => onGo(next)} />
        </div>
      )}
      <div class="grow">
        <p class="coach-word" data-grade={piece?.grade}>
          <b>{piece ? say(`coach.grade.${piece.grade}`) : say("coach.gameIsOver")}</b>{" "}
          {piece && adviceOf(piece)}
        </p>
        <p class="hint">
          {piece && `${say("coach.pieceNumber", { number: current + 1 })} · `}
          {summaryOf(pieces)}
        </p>
      </div>
      {piece?.better && (
        <button type="button" class="primary" onClick={() => onRetry(current)}>
          {say("coach.retry")}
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
