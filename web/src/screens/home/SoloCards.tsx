import type { ComponentChildren } from "preact";
import { say } from "../../lang/say";
import type { Preset } from "../../net/wire";
import { Mosaic } from "../../ui/Mosaic";
import { bestOf, type Course, formatMark } from "../bests";
import { MODE_ART } from "../modeArt";
import { isNewcomer } from "../newcomer";
import { PRESET_NAMES, presetOptions } from "../presets";
import { remembered } from "../remembered";
import { launch } from "./launch";
import "./solo.css";

const preset = remembered<Preset>("marathon-preset", "casual", (name) => PRESET_NAMES.includes(name));
const endless = remembered("marathon-endless", false);
const DIG_ROWS = [10, 18, 100];
const digRows = remembered("dig-rows", 10, (rows) => DIG_ROWS.includes(rows));

interface Props {
  course: Course;
  goal: string;

  children?: ComponentChildren;
}

function SoloCard({ course, goal, children }: Props) {
  const best = bestOf(course);
  return (
    <li>
      <button type="button" onClick={() => launch({ settings: course }, [{ type: "ready", ready: true }])}>
        <Mosaic cells={MODE_ART[course.mode as keyof typeof MODE_ART]} />
        <strong>{say(`common.mode.${course.mode}`)}</strong>
        <span class="hint">{goal}</span>
      </button>
      <p class="best" data-unset={best === undefined}>
        <span class="eyebrow">{say("home.best")}</span> {best === undefined ? "–" : formatMark(course, best)}
      </p>
      {children}
    </li>
  );
}

function MarathonOptions() {
  return (
    <div class="row">
      <select
        aria-label={say("home.marathonPreset")}
        value={preset.value}
        onChange={(event) => {
          preset.value = event.currentTarget.value as Preset;
        }}
      >
        {presetOptions().map(([name, text]) => (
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
        {say("home.endless")}
      </button>
    </div>
  );
}

function DigOptions() {
  return (
    <div class="row">
      <select
        aria-label={say("common.rowsToDig")}
        value={digRows.value}
        onChange={(event) => {
          digRows.value = Number(event.currentTarget.value);
        }}
      >
        {DIG_ROWS.map((rows) => (
          <option key={rows} value={rows}>
            {say("common.rows", { rows })}
          </option>
        ))}
      </select>
    </div>
  );
}

function marathonGoal(): string {
  const goal = endless.value ? say("home.noEnd") : say("home.marathonGoal");
  if (isNewcomer.value) return goal;
  const ranked = preset.value === "versus" && !endless.value;
  return `${goal} · ${ranked ? say("home.ranked") : say("home.notRanked")}`;
}

export function SoloCards() {
  return (
    <section class="home-solo">
      <h2>{say("home.playAlone")}</h2>
      <ul>
        <SoloCard
          course={{ mode: "marathon", preset: preset.value, ...(endless.value && { goal_lines: 0 }) }}
          goal={marathonGoal()}
        >
          {!isNewcomer.value && <MarathonOptions />}
        </SoloCard>
        <SoloCard
          course={{ mode: "dig", preset: "versus", goal_garbage: digRows.value }}
          goal={say("home.clearMessyRowsFast")}
        >
          <DigOptions />
        </SoloCard>
        <SoloCard course={{ mode: "sprint", preset: "versus" }} goal={say("home.sprintGoal")} />
        <SoloCard course={{ mode: "ultra", preset: "versus" }} goal={say("home.topScoreIn2")} />
        <SoloCard course={{ mode: "classic", preset: "classic" }} goal={say("home.bareOriginal")} />
      </ul>
    </section>
  );
}
