// Puts a stored match into words.

import { say } from "../lang/say";
import { shownName } from "../net/bots";
import type { Ending, Entrant, StoredMatch } from "../net/wire";
import { deletedName } from "../profile/wording";
import { absence, sideName } from "../screens/room/situation";
import { sidesOf } from "./sides";

export const isSolo = ({ settings }: StoredMatch) => settings.mode !== "match";

export const named = <T extends Entrant>(player: T): T => ({
  ...player,
  name: shownName(player) || deletedName(),
});

export function matchName(match: StoredMatch): string {
  const sides = sidesOf(match);
  if (isSolo(match)) return say(`common.mode.${match.settings.mode}`);
  if (sides.length < match.score.length)
    return sides
      .map(({ members }) => members.length)
      .map(String)
      .reduce((one, other) => say("common.versus", { one, other }));
  return sides.length === 2 ? say("common.duel") : say("common.playerCount", { count: sides.length });
}

export function verdict(match: StoredMatch): string {
  const winner = match.score.find(({ won }) => won);
  if (match.ending === "reopened") return say("match.resultTakenBack");
  if (isSolo(match))
    return winner ? say("common.modeComplete", { mode: matchName(match) }) : say("common.gameOver");
  if (winner) return say("match.nameWins", { name: sideName(named(winner)) });
  return match.ending === "drawn" ? say("match.draw") : say("common.noWinner");
}

export function howItEnded(match: StoredMatch): string {
  if (isSolo(match) && match.ending !== "reopened") {
    return match.winners.length > 0 ? say("match.runReachedItsGoal") : say("match.runHasEnded");
  }
  const words: Record<Ending, string> = {
    won: say("match.playedOut", { count: match.rounds.length }),
    drawn: say("match.nobodyWonItsOnly"),
    forfeit: say("match.wonByForfeit", {
      others: Math.max(sidesOf(match).length - 1, 1),
      absence: absence(match),
    }),
    awarded: say("match.awardedByHostWhoSet"),
    ended: say("match.matchWasStoppedBefore"),
    reopened: say("match.hostReopenedMatchAndIt"),
  };
  return words[match.ending];
}

/** What was played for, and under which rules, in a few words each. */
export function terms(match: StoredMatch): string[] {
  const { mode, preset, first_to, win_by_two } = match.settings;
  return [
    match.rated && say("match.rated"),
    mode !== preset && say("common.presetRules", { preset: say(`common.preset.${preset}`) }),
    first_to > 1 && say("common.firstToWins", { wins: first_to }),
    win_by_two && say("common.winByTwo"),
    match.revision > 1 && match.ending !== "reopened" && say("match.correctedByHost"),
  ].filter((term) => term !== false);
}
