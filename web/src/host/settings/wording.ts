// The words for what the schema lists. A setting or a choice that has none here is still shown, by its name.
import type { Setting, Settings } from "../../net/wire";
import { scaleOf, unitFor } from "./scale";

export type Value = Settings[keyof Settings];

const CHOICES: { [Name in keyof Settings]?: Record<string, string> } = {
  targeting: { weakest: "Highest stack", manual: "Player's pick" },
  randomizer: { bag: "Bags of seven", uniform: "Random" },
  kicks: { "srs+": "SRS+, with 180", srs: "SRS" },
  gravity: { ramp: "Rises with time", levels: "Rises with level" },
  spins: { t: "T-spins" },
  scoring: { lines: "100 a line" },
};

export const HINTS: { [Name in keyof Settings]?: string } = {
  win_by_two: "The winner needs a lead of two rounds.",
  teams: "1 is a free-for-all.",
  targeting: "Which rival gets your garbage.",
  auto_start: "0 waits until all are ready.",
  winner_stays: "Losers give their seats to the queue.",
  refereed: "Stays host while away, and watches live.",
  pause_on_drop: "Play goes on when they are back.",
  spectator_delay: "Holds back boards, results and chat.",
  lock_delay: "At 0, a piece locks when it cannot fall.",
  lock_resets: "Moves that restart the delay.",
  gravity_rate: "Not used when it rises with level.",
  garbage_delay: "The warning before it can rise.",
  messiness: "The chance that the hole moves.",
  clutch: "After a clear, a blocked piece enters higher.",
  ramp_after: "0 stands for the usual 60 s.",
  ramp_growth: "0 stands for the usual 0.15 rows/s.",
  late_growth: "At 0, they never grow.",
  all_spins: "A piece wedged by a turn is a mini.",
  surge_at: "Ending it sends a surge. 0 is off.",
  perfect_attack: "0 leaves it to the attack table.",
  dig_bonus: "With a quad or a spin.",
  opening: "At the start, when under attack.",
};

export function choiceLabel({ name }: Setting, choice: string): string {
  return CHOICES[name]?.[choice] ?? choice.charAt(0).toUpperCase() + choice.slice(1);
}

/** A value in words, with its unit. */
export function inWords(setting: Setting, value: Value): string {
  if (typeof value === "boolean") return value ? "On" : "Off";
  if (typeof value === "string") return choiceLabel(setting, value);
  const scale = scaleOf(setting);
  const shown = scale.show(value);
  return `${shown} ${unitFor(scale, shown)}`.trim();
}
