// Puts a tournament into words.

import { dateOf } from "../lang/intl";
import { say } from "../lang/say";
import type { EntrantStatus, Side, TournamentFormat, TournamentMatch } from "../net/wire";
import { originOf } from "./bracket/origin";
import type { Known } from "./data/known";
import { stageTitle } from "./stages";

export const formats = (): Record<TournamentFormat, [name: string, summary: string]> => ({
  single_elimination: [say("tournament.singleElimination"), say("tournament.oneLossAndYou")],
  double_elimination: [say("tournament.doubleElimination"), say("tournament.twoLossesAndYou")],
  round_robin: [say("tournament.roundRobin"), say("tournament.everybodyPlaysEverybodyUp")],
  swiss: [say("tournament.swiss"), say("tournament.fewRoundsAgainstEquals")],
});

export const statuses = (): Record<EntrantStatus, string> => ({
  signed_up: say("tournament.notCheckedIn"),
  checked_in: say("tournament.checkedIn"),
  withdrawn: say("tournament.withdrew"),
  disqualified: say("tournament.disqualified"),
});

export const ordinal = (place: number) => say("tournament.ordinal", { place });

export const nameOf = (t: Known, entrant: string | undefined) => t.entrantById.get(entrant)?.name ?? "";

/** A side's entrant, or else where they will come from. */
export function sideName(t: Known, side: Side): string {
  if (side.entrant) return nameOf(t, side.entrant);
  if (side.empty) return say("tournament.bye");
  const origin = originOf(t, side);
  return !origin
    ? say("tournament.toBeDecided")
    : origin.loser
      ? say("tournament.loserOfNumber", { number: origin.match.number })
      : say("tournament.winnerOfNumber", { number: origin.match.number });
}

export const stageName = (t: Known, match: TournamentMatch) => stageTitle(t, t.stageById.get(match.stage));

export const matchName = (t: Known, match: TournamentMatch) =>
  match.number
    ? say("tournament.stageMatchNumber", { stage: stageName(t, match), number: match.number })
    : stageName(t, match);

/** Whether a match has a score worth showing. */
export const isScored = (match: TournamentMatch) => !!match.playing || match.sides.some(({ wins }) => wins);

/** How a match stands, where its score does not say it all. */
export function noteOn(t: Known, match: TournamentMatch): string {
  if (match.state === "over")
    return !match.decision || match.decision === "played" ? "" : say(`tournament.decision.${match.decision}`);
  if (t.state === "over") return say("tournament.notPlayed");
  if (match.playing) return say("tournament.live");
  const stage = t.stageById.get(match.stage);
  if (stage?.held) return say("tournament.held");
  if (match.state === "ready") return match.unattended ? say("common.nobodyCame") : say("tournament.called");
  return stage?.part === "final" && stage.round === 2 && match.entrants.length < 2
    ? say("tournament.ifNeeded")
    : "";
}

/** What an entrant should know of the terms, in a few words each. */
export function termsSummary(t: Known): string[] {
  const { first_to, preset, win_by_two, spectator_delay } = t.settings;
  const wait = t.no_show_seconds;
  const noShow =
    wait % 60
      ? say("tournament.secondsToShowUp", { seconds: wait })
      : say("tournament.minutesToShowUp", { minutes: wait / 60 });
  const rounds = t.format === "swiss" && (t.stages.length || t.swiss_rounds);
  return [
    formats()[t.format][0],
    rounds && say("common.roundCount", { count: rounds }),
    say("common.presetRules", { preset: say(`common.preset.${preset}`) }),
    say("common.firstToWins", { wins: first_to }),
    t.semifinal_first_to && say("tournament.semifinalsToWins", { wins: t.semifinal_first_to }),
    t.final_first_to && say("tournament.finalToWins", { wins: t.final_first_to }),
    win_by_two && say("common.winByTwo"),
    t.third_place && say("common.thirdPlaceMatch"),
    t.state !== "over" && noShow,
    spectator_delay && say("common.spectatorsSecondsSBehind", { seconds: spectator_delay }),
  ].filter((term) => typeof term === "string");
}

/** How far the tournament has come. */
export function progress(t: Known): string {
  if (t.state === "over") return t.cut_short ? say("tournament.endedEarly") : say("tournament.finished");
  if (t.state === "sign_up")
    return t.starts_at
      ? say("tournament.startsTime", { time: dateOf(t.starts_at) })
      : say("tournament.signUpIsOpen");
  const live = t.matches.filter(({ playing }) => playing).length;
  return live ? say("tournament.underWayLive", { live }) : say("tournament.underWay");
}
