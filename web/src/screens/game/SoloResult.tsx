import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../../lang/say";
import { getProfile } from "../../net/history";
import type { Settings, Standing } from "../../net/wire";
import { adoptBests, formatMark, isRace, markOf, type Outcome, recordRun } from "../bests";
import { duration, perSecond, points } from "../format";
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
    settings.goal_garbage ? [say("game.rowsDug"), run.garbage_cleared] : [say("common.lines"), run.lines],
    [say("common.pieces"), run.pieces],
    [say("common.piecesS"), perSecond(run.pieces, run.ticks)],
    isRace(settings.mode) ? [say("game.score"), points(run.score)] : [say("game.time"), duration(run.ticks)],
  ];
  return (
    <Overlay
      title={
        finished
          ? say("common.modeComplete", { mode: say(`common.mode.${settings.mode}`) })
          : say("common.gameOver")
      }
      won={finished}
    >
      {mark !== undefined && <p class="mark">{formatMark(settings, mark)}</p>}
      <p class={outcome?.improved ? "personal-best improved" : "personal-best"} role="status">
        {outcome &&
          (outcome.improved
            ? say("game.newPersonalBest")
            : say("game.personalBestMark", { mark: formatMark(settings, outcome.best) }))}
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
