// Puts a stored match into words.
import type { Ending, Entrant, StoredMatch } from "../net/wire";
import { DELETED_NAME } from "../profile/wording";
import { capitalize, count } from "../screens/format";
import { absence, sideName } from "../screens/room/situation";
import { sidesOf } from "./sides";

export const isSolo = ({ settings }: StoredMatch) => settings.mode !== "match";

export const named = <T extends Entrant>(player: T): T => ({ ...player, name: player.name || DELETED_NAME });

export function matchName(match: StoredMatch): string {
  const sides = sidesOf(match);
  if (isSolo(match)) return capitalize(match.settings.mode);
  if (sides.length < match.score.length) return sides.map(({ members }) => members.length).join(" vs ");
  return sides.length === 2 ? "Duel" : count(sides.length, "player");
}

export function verdict(match: StoredMatch): string {
  const winner = match.score.find(({ won }) => won);
  if (match.ending === "reopened") return "Result taken back";
  if (isSolo(match)) return winner ? `${matchName(match)} complete` : "Game over";
  if (winner) return `${sideName(named(winner))} wins`;
  return match.ending === "drawn" ? "Draw" : "No winner";
}

export function howItEnded(match: StoredMatch): string {
  if (isSolo(match) && match.ending !== "reopened") {
    return match.winners.length > 0 ? "The run reached its goal." : "The run has ended.";
  }
  const words: Record<Ending, string> = {
    won: `Played to the end, in ${count(match.rounds.length, "round")}.`,
    drawn: "Nobody won its only round.",
    forfeit: `Won by forfeit: ${sidesOf(match).length > 2 ? "every" : "the"} other side ${absence(match)}.`,
    awarded: "Awarded by the host, who set the score.",
    ended: "The match was stopped before anybody had won it.",
    reopened: "The host reopened the match, and it may be played on.",
  };
  return words[match.ending];
}

/** What was played for, and under which rules, in a few words each. */
export function terms(match: StoredMatch): string[] {
  const { mode, preset, first_to, win_by_two } = match.settings;
  return [
    match.rated && "Rated",
    mode !== preset && `${capitalize(preset)} rules`,
    first_to > 1 && `First to ${first_to}`,
    win_by_two && "Win by two",
    match.revision > 1 && match.ending !== "reopened" && "Corrected by the host",
  ].filter((term) => term !== false);
}
