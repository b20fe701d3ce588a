import type { ComponentChildren } from "preact";
import { useEffect, useState } from "preact/hooks";
import { say } from "../../lang/say";
import { getProfile } from "../../net/history";
import type { Settings, Standing } from "../../net/wire";
import { adoptBests, formatMark, isRace, markOf, type Outcome, recordRun } from "../bests";
import { duration, perSecond, points } from "../format";
import { showsFigures } from "./figures";
import { Verdict } from "./Verdict";

interface Props {
  settings: Settings;
  round: string;
  run: Standing;
  token?: string;
  onward: ComponentChildren;
  children: ComponentChildren;
}

export function SoloResult({ settings, round, run, token, onward, children }: Props) {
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
  const facts = [
    settings.goal_garbage ? [say("game.rowsDug"), run.garbage_cleared] : [say("common.lines"), run.lines],
    [say("common.pieces"), run.pieces],
    ...(showsFigures() ? [[say("common.piecesS"), perSecond(run.pieces, run.ticks)]] : []),
    isRace(settings.mode) ? [say("game.score"), points(run.score)] : [say("game.time"), duration(run.ticks)],
  ];
  return (
    <Verdict
      title={
        finished
          ? say("common.modeComplete", { mode: say(`common.mode.${settings.mode}`) })
          : say("common.gameOver")
      }
      tone={finished || outcome?.improved ? "won" : "neutral"}
      shout={mark === undefined ? undefined : formatMark(settings, mark)}
      onward={onward}
    >
      <p class={outcome?.improved ? "personal-best improved" : "personal-best"} role="status">
        {outcome &&
          (outcome.improved
            ? say("game.newPersonalBest")
            : say("game.personalBestMark", { mark: formatMark(settings, outcome.best) }))}
      </p>
      <ul class="run-facts">
        {facts.map(([name, value]) => (
          <li key={name}>
            <span class="eyebrow">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
      {children}
    </Verdict>
  );
}
