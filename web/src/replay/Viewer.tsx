import type { ComponentChildren } from "preact";
import { useState } from "preact/hooks";
import type { Standing } from "../net/wire";
import { Stage } from "../play/Stage";
import { dateOf, roundName } from "../profile/wording";
import { Standings } from "../screens/game/Standings";
import { verdict } from "../screens/room/situation";
import { follow, useTitle } from "../screens/router";
import { SettingsButton } from "../screens/SettingsButton";
import { Dialog } from "../ui/Dialog";
import { Icon, IconButton } from "../ui/Icon";
import { Chart } from "./Chart";
import { useKeys } from "./keys";
import type { Moment } from "./moment";
import { Playhead } from "./playhead";
import type { Recording } from "./recording";
import { Transport } from "./Transport";
import "./viewer.css";

interface Props {
  recording: Recording;
  /** With a tick, the viewer opens paused there. */
  start?: Moment;
  /** The id of whoever is watching. */
  me?: string;
  /** Further buttons for the bar. They can ask what is on show. */
  tools(now: () => Required<Moment>): ComponentChildren;
}

function startAt(recording: Recording, tick?: number): Playhead {
  const playhead = new Playhead(recording);
  if (tick === undefined) playhead.toggle();
  else playhead.seek(tick);
  return playhead;
}

/** Plays one recording, for as long as it is mounted. */
export function Viewer({ recording, start, me, tools }: Props) {
  const { standings, players } = recording;
  const { round } = recording.script;
  const [playhead] = useState(() => startAt(recording, start?.tick));
  const [picked, pick] = useState(start?.seat);
  const [showsStandings, showStandings] = useState(false);

  const followed = (standings.find(({ seat }) => seat === picked) ??
    standings.find(({ id }) => id === me) ??
    standings[0]) as Standing;
  const { seat } = followed;
  const rival = standings.length === 2 ? standings.find((other) => other !== followed) : undefined;
  const solo = players.length === 1;
  const title = roundName(round.settings.mode, players.length) + (solo ? ` by ${followed.name}` : "");
  useTitle(`${title} replay`);
  useKeys(playhead, seat);

  return (
    <div class="viewer">
      <header>
        <a class="button quiet square" href="./" aria-label="Home" onClick={follow}>
          <Icon name="back" />
        </a>
        <div class="grow">
          <h1 class="clip">{title}</h1>
          <p class="hint clip">{dateOf(round.played_at)}</p>
        </div>
        <IconButton icon="podium" label="Standings" onClick={() => showStandings(true)} />
        {tools(() => ({ tick: playhead.tick.peek(), seat }))}
        <SettingsButton />
      </header>
      <main>
        <div class="viewer-stage">
          <Stage round={playhead.round.value} view={{ kind: "follow", seat }} onPick={pick} />
        </div>
        <div class="panel deck">
          <Chart playhead={playhead} shown={rival ? [followed, rival] : [followed]} />
          <Transport playhead={playhead} seat={seat} />
          {!solo && (
            <div class="legend">
              <select
                aria-label="Follow a player"
                value={seat}
                onChange={(e) => pick(+e.currentTarget.value)}
              >
                {players.map((player) => (
                  <option key={player.seat} value={player.seat}>
                    {player.name}
                  </option>
                ))}
              </select>
              {rival && <bdi class="clip">{rival.name}</bdi>}
            </div>
          )}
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
