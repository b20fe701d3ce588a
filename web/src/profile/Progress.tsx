import { getProgress } from "../net/history";
import type { Series } from "../net/wire";
import { Pending } from "../screens/Page";
import { useAnswer } from "../ui/useAnswer";
import { boardTitle } from "./boards";
import { dayOf, describe, pathOf, spotsOf } from "./plot";
import { rankedValue } from "./wording";
import "./progress.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

function Chart({ series }: { series: Series }) {
  const { board, steps } = series;
  const spots = spotsOf(series);
  const values = steps.map(({ value }) => rankedValue({ board, value }));
  const days = steps.map(({ played_at }) => dayOf(played_at));
  const axis = [0, 100].map((edge) => values[spots.findIndex(({ y }) => y === edge)]);
  return (
    <li class="panel" data-board={board}>
      <h3 class="eyebrow">{boardTitle(board)}</h3>
      <b>{values.at(-1)}</b>
      <p class="hint scale" aria-hidden="true">
        <span>{axis[0]}</span>
        <span>{axis[1]}</span>
      </p>
      <svg class="plot" role="img" aria-label={`${boardTitle(board)}: ${describe(series)}`}>
        {/* Only the line is stretched, so that the dots stay round. */}
        <svg viewBox="0 0 100 100" preserveAspectRatio="none" aria-hidden="true">
          <path class="rules" d="M0 0H100M0 50H100M0 100H100" />
          <path d={pathOf(spots, board !== "rating")} />
        </svg>
        {steps.map(({ played_at }, i) => (
          <circle key={i} cx={`${spots[i]?.x}%`} cy={`${spots[i]?.y}%`} r={steps.length > 30 ? 2 : 3.5}>
            <title>{`${values[i]}, ${dateOf(played_at)}`}</title>
          </circle>
        ))}
      </svg>
      <p class="hint days" aria-hidden="true">
        <span>{days[0]}</span>
        {days[0] !== days.at(-1) && <span>{days.at(-1)}</span>}
      </p>
    </li>
  );
}

/** A player's rating and ranked bests over time. */
export function Progress({ id }: { id: string }) {
  const { value: progress, error } = useAnswer(() => getProgress(id), [id]);
  return (
    <section class="stack">
      <h2>{say("profile.progress")}</h2>
      {!progress ? (
        <Pending error={error} />
      ) : progress.series.length === 0 ? (
        <p class="vacancy">{say("profile.chartsStartWithFirst")}</p>
      ) : (
        <ul class="progress" aria-label={say("profile.progress")}>
          {progress.series.map((series) => (
            <Chart key={series.board} series={series} />
          ))}
        </ul>
      )}
    </section>
  );
}
