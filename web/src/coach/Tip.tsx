import type { ComponentChildren } from "preact";
import { rich, say } from "../lang/say";
import type { Result, Standing } from "../net/wire";
import { formatMoment } from "../replay/moment";
import { Mosaic } from "../ui/Mosaic";
import { useAnswer } from "../ui/useAnswer";
import { lessonOf } from "./lesson";
import { Snapshot, snapshotOf } from "./Snapshot";
import { useAnalysis } from "./useAnalysis";
import "./tip.css";

/** A picture has the server play the whole round back, which every loser of a large one must not ask for. */
const MAX_PLAYERS_PICTURED = 8;

const FILLING_A_ROW = `
  ..........
  ....AAA...
  .....A....
  ..........
  ..........
  ..........
  GG..aaa.GG
  GGGGGaGGGG`;

interface Props {
  result: Result;
  own: Standing;
  token?: string;
  /** A better next step than the coach's own. */
  step?: ComponentChildren;
}

/** One thing to do better after a lost round, and one way to go on. Until the coach has answered, it is a general one. */
export function Tip({ result: { round, standings }, own: { seat, lines }, token, step }: Props) {
  const { analysis } = useAnalysis(round, seat);
  const lesson = analysis && lessonOf(analysis.pieces);
  const pictured = standings.length <= MAX_PLAYERS_PICTURED && lesson?.piece;
  const snapshot = useAnswer(
    async () => pictured && snapshotOf(round, seat, pictured, token),
    [pictured],
  ).value;
  const [href, label] = lesson
    ? [`replay/${round}${formatMoment({ tick: lesson.piece.tick, seat })}&open=coach`, say("coach.seeMoment")]
    : ["practice", say("coach.practiseAtOwnPace")];
  const general = lines > 0 ? say("coach.keepItLow") : say("coach.fillRows");
  return (
    <section class="coach-tip" aria-label={say("coach.tipTitle")}>
      <div class="coach-picture">
        {snapshot ? <Snapshot {...snapshot} /> : <Mosaic cells={FILLING_A_ROW} />}
      </div>
      <div class="coach-advice" role="status">
        <h2 class="eyebrow">{say("coach.tipTitle")}</h2>
        <p>{lesson ? say(`coach.tip.${lesson.reason}`) : general}</p>
        {lesson && (
          <p class="hint">
            {say("coach.happened", { count: lesson.count })}{" "}
            {snapshot &&
              rich("coach.legend", {
                played: (text) => <span class="played">{text}</span>,
                better: (text) => <span class="better">{text}</span>,
              })}
          </p>
        )}
      </div>
      {step ?? (
        // A new tab, so that the player keeps their seat.
        <a class="button" href={href} target="_blank" rel="noopener">
          {label}
        </a>
      )}
    </section>
  );
}
