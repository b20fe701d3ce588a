import type { ComponentChildren } from "preact";
import type { Preset } from "../../net/wire";
import { Mosaic } from "../../ui/Mosaic";
import { bestOf, type Course, formatMark } from "../bests";
import { capitalize } from "../format";
import { PRESETS } from "../presets";
import { remembered } from "../remembered";
import { launch } from "./launch";

const preset = remembered<Preset>("marathon-preset", "casual", (name) => PRESETS.some(([p]) => p === name));
const endless = remembered("marathon-endless", false);
const DIG_ROWS = [10, 18, 100];
const digRows = remembered("dig-rows", 10, (rows) => DIG_ROWS.includes(rows));

interface Props {
  course: Course;
  goal: string;
  art: string;
  children?: ComponentChildren;
}

function SoloCard({ course, goal, art, children }: Props) {
  const best = bestOf(course);
  return (
    <li class="card">
      <button type="button" onClick={() => launch({ settings: course }, [{ type: "ready", ready: true }])}>
        <Mosaic cells={art} />
        <strong>{capitalize(course.mode)}</strong>
        <span class="hint">{goal}</span>
      </button>
      <p class="best">
        <span class="eyebrow">Best</span> {best === undefined ? "–" : formatMark(course, best)}
      </p>
      {children}
    </li>
  );
}

function MarathonOptions() {
  return (
    <div class="row">
      <select
        aria-label="Marathon preset"
        value={preset.value}
        onChange={(event) => {
          preset.value = event.currentTarget.value as Preset;
        }}
      >
        {PRESETS.map(([name, text]) => (
          <option key={name} value={name}>
            {text}
          </option>
        ))}
      </select>
      <button
        type="button"
        class="small"
        aria-pressed={endless.value}
        onClick={() => {
          endless.value = !endless.value;
        }}
      >
        Endless
      </button>
    </div>
  );
}

function DigOptions() {
  return (
    <div class="row">
      <select
        aria-label="Rows to dig"
        value={digRows.value}
        onChange={(event) => {
          digRows.value = Number(event.currentTarget.value);
        }}
      >
        {DIG_ROWS.map((rows) => (
          <option key={rows} value={rows}>
            {rows} rows
          </option>
        ))}
      </select>
    </div>
  );
}

export function SoloCards() {
  const ranked = preset.value === "versus" && !endless.value;
  return (
    <section class="solo">
      <h2>Play alone</h2>
      <ul>
        <SoloCard
          course={{ mode: "marathon", preset: preset.value, ...(endless.value && { goal_lines: 0 }) }}
          goal={`${endless.value ? "No end" : "150 lines"} · ${ranked ? "ranked" : "not ranked"}`}
          art="....L ...LL ..LLL .LLLL LLLLL"
        >
          <MarathonOptions />
        </SoloCard>
        <SoloCard
          course={{ mode: "dig", preset: "versus", goal_garbage: digRows.value }}
          goal="Clear messy rows fast"
          art="..I.. ..I.. GG.GG GGGG. G.GGG"
        >
          <DigOptions />
        </SoloCard>
        <SoloCard
          course={{ mode: "sprint", preset: "versus" }}
          goal="40 lines against the clock"
          art="I.I.. .I.I. ..I.I .I.I. I.I.."
        />
        <SoloCard
          course={{ mode: "ultra", preset: "versus" }}
          goal="Top score in 2 minutes"
          art="TTTTT .TTT. ..T.. .ttt. ttttt"
        />
        <SoloCard
          course={{ mode: "classic", preset: "classic" }}
          goal="No kicks, no previews"
          art=".Z.Z. ZZZZZ ZZZZZ .ZZZ. ..Z.."
        />
      </ul>
    </section>
  );
}
