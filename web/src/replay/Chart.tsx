import type { ComponentChildren } from "preact";
import { useMemo } from "preact/hooks";
import type { Standing } from "../net/wire";
import { duration } from "../screens/format";
import type { Playhead } from "./playhead";
import type { Recording } from "./recording";
import { seriesOf } from "./series";
import "./chart.css";
import { say } from "../lang/say";

const COLUMNS = 160;
/** The least that the attack lane stands for, so that a single row does not fill it. */
const MIN_ATTACK_SCALE = 4;

function Lane({ name, top, paths }: { name: "stack" | "attack"; top: number; paths: string[] }) {
  return (
    <div class="lane" data-lane={name}>
      <span class="eyebrow">{say(`replay.lane.${name}`)}</span>
      <svg viewBox={`0 ${-top} ${COLUMNS} ${top}`} preserveAspectRatio="none" aria-hidden>
        {paths.map((d, i) => <path key={i} class={i ? "rival" : undefined} d={d} />).reverse()}
      </svg>
    </div>
  );
}

function Lanes({ recording, shown }: { recording: Recording; shown: Standing[] }) {
  const series = shown.map(({ seat }) => seriesOf(recording.marks(seat), recording.length, COLUMNS));
  const stacks = series.map(({ heights }) => `M-1 1H0${heights.map((rows) => `V${-rows}h1`).join("")}h1V1z`);
  // Each player's bars take their own share of a column.
  const width = 1 / series.length;
  const attacks = series.map(({ attacks }, i) =>
    attacks.map((rows, x) => (rows ? `M${x + i * width} 0V${-rows}h${width}V0z` : "")).join(""),
  );
  const highest = Math.max(recording.script.round.settings.height, ...series.flatMap((s) => s.heights));
  const strongest = Math.max(MIN_ATTACK_SCALE, ...series.flatMap((s) => s.attacks));
  return (
    <>
      <Lane name="stack" top={highest + 1} paths={stacks} />
      <Lane name="attack" top={strongest} paths={attacks} />
    </>
  );
}

function Needle({ playhead }: { playhead: Playhead }) {
  const tick = playhead.tick.value;
  return (
    <input
      type="range"
      aria-label={say("replay.position")}
      aria-valuetext={duration(tick)}
      max={playhead.recording.length}
      value={tick}
      onInput={(event) => playhead.seek(event.currentTarget.valueAsNumber)}
    />
  );
}

/** Stack height and attack over time, for a player and perhaps a rival. It is also the slider that seeks. */
export function Chart({
  playhead,
  shown,
  children,
}: {
  playhead: Playhead;
  shown: Standing[];
  children?: ComponentChildren;
}) {
  const lanes = useMemo(() => <Lanes recording={playhead.recording} shown={shown} />, [playhead, ...shown]);
  return (
    <div class="chart">
      {lanes}
      {children}
      <Needle playhead={playhead} />
    </div>
  );
}
