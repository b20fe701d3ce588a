import { computed } from "@preact/signals";
import type { ComponentChildren } from "preact";
import { useMemo, useState } from "preact/hooks";
import { CoachBar, MistakeMarks } from "../coach/CoachBar";
import { Outlines } from "../coach/Outlines";
import type { Grading } from "../coach/useAnalysis";
import type { GradedPiece, Standing } from "../net/wire";
import { Stage } from "../play/Stage";
import { roundName } from "../profile/wording";
import { Standings } from "../screens/game/Standings";
import { verdict } from "../screens/room/situation";
import { follow, useTitle } from "../screens/router";
import { SettingsButton } from "../screens/SettingsButton";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Chart } from "./Chart";
import { useKeys } from "./keys";
import type { Moment } from "./moment";
import type { Playhead } from "./playhead";
import type { Recording } from "./recording";
import { Transport } from "./Transport";
import "../ui/studio.css";
import "./viewer.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

interface Props {
  recording: Recording;
  stored?: string;
  me?: string;
  tools(now: () => Required<Moment>): ComponentChildren;
  playhead: Playhead;
  followed: Standing;
  /** Set while the coach is on. */
  grading?: Grading;
  pick(seat: number): void;
  /** Pauses at a tick. */
  go(tick: number): void;
  playOn(piece?: GradedPiece): void;
  setCoached(on: boolean): void;
}

/** What the viewer shows. Its state is kept above it, so that it outlasts a visit to the practice room. */
export function Screen({
  recording,
  stored,
  me,
  tools,
  playhead,
  followed,
  grading,
  pick,
  go,
  playOn,
  setCoached,
}: Props) {
  const { standings, players } = recording;
  const { round } = recording.script;
  const [showsStandings, showStandings] = useState(false);
  const { seat } = followed;
  const pieces = grading?.analysis?.pieces;
  // It changes with each piece, and so spares the page a render for each tick.
  const locked = useMemo(
    () => computed(() => recording.board(seat, playhead.tick.value)?.pieces ?? 0),
    [seat],
  );
  const current = pieces ? locked.value : 0;
  const piece = pieces?.[current];
  const rival = standings.length === 2 ? standings.find((other) => other !== followed) : undefined;
  const solo = players.length === 1;
  const kind = roundName(round.settings.mode, players.length);
  const title = solo ? say("replay.runBy", { kind, name: followed.name }) : kind;
  useTitle(say("replay.titleReplay", { title }));
  useKeys(playhead, seat);

  return (
    <div class="studio viewer">
      <header>
        <a class="button quiet square" href="./" aria-label={say("common.home")} onClick={follow}>
          <Icon name="back" />
        </a>
        <div class="grow">
          <h1>{title}</h1>
          <p class="hint">{dateOf(round.played_at)}</p>
        </div>
        <IconButton icon="podium" label={say("replay.standings")} onClick={() => showStandings(true)} />
        {tools(() => ({ tick: playhead.tick.peek(), seat }))}
        <SettingsButton />
      </header>
      <main>
        <div class="viewer-stage">
          <Stage
            round={playhead.round.value}
            view={{ kind: "follow", seat }}
            onPick={pick}
            marks={(at) => at === seat && piece?.better && <Outlines size={round.settings} {...piece} />}
          />
        </div>
        <div class="panel deck">
          {grading && (
            <CoachBar
              grading={grading}
              current={current}
              onGo={(index) => go(pieces?.[index]?.tick ?? 0)}
              onRetry={(index) => playOn(pieces?.[index])}
            />
          )}
          <Chart playhead={playhead} shown={rival ? [followed, rival] : [followed]}>
            {pieces && <MistakeMarks pieces={pieces} length={recording.length} />}
          </Chart>
          <Transport playhead={playhead} seat={seat} />
          <div class="legend">
            {!solo && (
              <select
                aria-label={say("common.followAPlayer")}
                value={seat}
                onChange={(e) => pick(+e.currentTarget.value)}
              >
                {players.map((player) => (
                  <option key={player.seat} value={player.seat}>
                    {player.name}
                  </option>
                ))}
              </select>
            )}
            {rival && <bdi class="clip">{rival.name}</bdi>}
            {stored && (
              <button type="button" aria-pressed={!!grading} onClick={() => setCoached(!grading)}>
                {say("replay.coach")}
              </button>
            )}
            <button type="button" onClick={() => playOn()}>
              {say("replay.playFromHere")}
            </button>
          </div>
        </div>
      </main>
      {showsStandings && (
        <Dialog
          title={solo ? title : verdict({ ...round, standings })}
          wide
          onClose={() => showStandings(false)}
        >
          <Standings standings={standings} me={me} />
        </Dialog>
      )}
    </div>
  );
}
