import { say } from "../lang/say";
import { duration } from "../screens/format";
import { useAnswer } from "../ui/useAnswer";
import { Difference } from "./Difference";
import { type Run, splitsOfRun, splitsToBeat } from "./runs";
import { SPLIT_LINES, stagesOf } from "./times";

/** The splits of a sprint that has ended, exact from its replay. Their room is kept while they load. */
export function Splits({ lines, ...run }: Run & { lines: number }) {
  const stages = stagesOf(run.settings.goal_lines).filter((stage) => stage <= lines);
  const wanted = lines >= SPLIT_LINES;
  const { value, error } = useAnswer(
    async () => (wanted ? Promise.all([splitsOfRun(run), splitsToBeat(run)]) : []),
    [run.round],
  );
  if (!wanted || error) return null;
  const [own, best] = value ?? [];
  return (
    <ol class="splits" aria-label={say("game.splits")}>
      {stages.map((stage, i) => {
        const ticks = own?.[i];
        return (
          <li key={stage}>
            <span class="hint">{say("common.lineCount", { count: stage })}</span>{" "}
            <b>{ticks === undefined ? "–" : duration(ticks)}</b>{" "}
            {ticks !== undefined && <Difference ticks={ticks} best={best?.[i]} decimals={2} />}
          </li>
        );
      })}
    </ol>
  );
}
