// Puts a tournament into words.
import type { EntrantStatus, Side, TournamentFormat, TournamentMatch } from "../net/wire";
import { capitalize, count } from "../screens/format";
import { originOf } from "./bracket/origin";
import type { Known } from "./data/known";

export const FORMATS: Record<TournamentFormat, [name: string, summary: string]> = {
  single_elimination: ["Single elimination", "One loss and you are out. The quickest."],
  double_elimination: ["Double elimination", "Two losses and you are out. The final can be reset."],
  round_robin: ["Round robin", "Everybody plays everybody. Up to 64 entrants."],
  swiss: ["Swiss", "A few rounds against equals, and nobody is out."],
};

export const STATUSES: Record<EntrantStatus, string> = {
  signed_up: "Not checked in",
  checked_in: "Checked in",
  withdrawn: "Withdrew",
  disqualified: "Disqualified",
};

const ORDINALS = new Intl.PluralRules("en", { type: "ordinal" });
const SUFFIXES: Partial<Record<Intl.LDMLPluralRule, string>> = { one: "st", two: "nd", few: "rd" };

export const ordinal = (place: number) => place + (SUFFIXES[ORDINALS.select(place)] ?? "th");

export const startTime = (at: string) =>
  new Date(at).toLocaleString(undefined, { dateStyle: "medium", timeStyle: "short" });

export const nameOf = (t: Known, entrant: string | undefined) => t.entrantById.get(entrant)?.name ?? "";

/** A side's entrant, or else where they will come from. */
export function sideName(t: Known, side: Side): string {
  if (side.entrant) return nameOf(t, side.entrant);
  if (side.empty) return "Bye";
  const origin = originOf(t, side);
  return origin ? `${origin.loser ? "Loser" : "Winner"} of ${origin.match.number}` : "To be decided";
}

export const stageName = (t: Known, match: TournamentMatch) => t.stageById.get(match.stage)?.name ?? "";

export const matchName = (t: Known, match: TournamentMatch) =>
  match.number ? `${stageName(t, match)}, match ${match.number}` : stageName(t, match);

/** Whether a match has a score worth showing. */
export const isScored = (match: TournamentMatch) => !!match.playing || match.sides.some(({ wins }) => wins);

/** How a match stands, where its score does not say it all. */
export function noteOn(t: Known, match: TournamentMatch): string {
  if (match.state === "over") return match.decision === "played" ? "" : capitalize(match.decision ?? "");
  if (t.state === "over") return "Not played";
  if (match.playing) return "Live";
  const stage = t.stageById.get(match.stage);
  if (stage?.held) return "Held";
  if (match.state === "ready") return match.unattended ? "Nobody came" : "Called";
  return stage?.part === "final" && stage.round === 2 && match.entrants.length < 2 ? "If needed" : "";
}

/** What an entrant should know of the terms, in a few words each. */
export function termsSummary(t: Known): string[] {
  const { first_to, preset, win_by_two, spectator_delay } = t.settings;
  const noShow = t.no_show_seconds % 60 ? `${t.no_show_seconds} s` : `${t.no_show_seconds / 60} min`;
  const rounds = t.format === "swiss" && (t.stages.length || t.swiss_rounds);
  return [
    FORMATS[t.format][0],
    rounds && count(rounds, "round"),
    `${capitalize(preset)} rules`,
    `First to ${first_to}`,
    t.semifinal_first_to && `Semifinals to ${t.semifinal_first_to}`,
    t.final_first_to && `Final to ${t.final_first_to}`,
    win_by_two && "Win by two",
    t.third_place && "Third-place match",
    t.state !== "over" && `${noShow} to show up`,
    spectator_delay && `Spectators ${spectator_delay} s behind`,
  ].filter((term) => typeof term === "string");
}

/** How far the tournament has come. */
export function progress(t: Known): string {
  if (t.state === "over") return t.cut_short ? "Ended early" : "Finished";
  if (t.state === "sign_up") return t.starts_at ? `Starts ${startTime(t.starts_at)}` : "Sign-up is open";
  const live = t.matches.filter(({ playing }) => playing).length;
  return live ? `Under way · ${live} live` : "Under way";
}
