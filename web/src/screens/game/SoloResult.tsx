import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { getProfile } from "../../net/history";
import type { Settings, Standing } from "../../net/wire";
import { adoptBests, formatMark, isRace, markOf, type Outcome, recordRun } from "../bests";
import { capitalize, duration, perSecond, points } from "../format";
import { Overlay } from "./Overlay";

interface Props {
  settings: Settings;
  round: string;
  run: Standing;
  token?: string;
  children: ComponentChildren;
}

export function SoloResult({ settings, round, run, token, children }: Props) {
  const [outcome, setOutcome] = useState<Outcome | null>(null);
  useEffect(() => {
    // Without the server's word on the standard rules and on other devices' runs, it compares with nothing.
    getProfile({ token })
      .then((profile) => adoptBests(profile, round))
      .then(() => recordRun(settings, run))
      .then(setOutcome, () => {});
  }, [run]);

  const finished = run.end === "finished";
  const mark = markOf(settings, run);
  const figures = [
    settings.goal_garbage ? ["Rows dug", run.garbage_cleared] : ["Lines", run.lines],
    ["Pieces", run.pieces],
    ["Pieces/s", perSecond(run.pieces, run.ticks)],
    isRace(settings.mode) ? ["Score", points(run.score)] : ["Time", duration(run.ticks)],
  ];
  return (
    <Overlay title={finished ? `${capitalize(settings.mode)} complete` : "Game over"} won={finished}>
      {mark !== undefined && <p class="mark">{formatMark(settings, mark)}</p>}
      <p class={outcome?.improved ? "personal-best improved" : "personal-best"} role="status">
        {outcome &&
          (outcome.improved ? "New personal best" : `Personal best: ${formatMark(settings, outcome.best)}`)}
      </p>
      <ul class="figures">
        {figures.map(([name, value]) => (
          <li key={name}>
            <span class="hint">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
      {children}
    </Overlay>
  );
}
