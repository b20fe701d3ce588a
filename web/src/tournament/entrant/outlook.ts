import type { TournamentEntrant } from "../../net/wire";
import { originOf } from "../bracket/origin";
import { type Known, matchesOf } from "../data/known";
import { nameOf, ordinal, stageName } from "../wording";

function beforeTheStart(t: Known, me: TournamentEntrant): string {
  if (me.status === "checked_in")
    return "You are checked in. Keep this page open: it calls you to each match.";
  return t.check_in_open
    ? "Check in now, or the tournament starts without you."
    : "You are signed up. Come back to check in, which opens an hour before the start.";
}

function nextMatch(t: Known, me: TournamentEntrant): string {
  const next = matchesOf(t, me.id).find(({ state, number }) => state !== "over" && number);
  if (!next) return "Your next match comes when the others have played.";
  const side = next.sides.find(({ entrant }) => entrant !== me.id) ?? {};
  const origin = originOf(t, side);
  const rival = side.entrant
    ? nameOf(t, side.entrant)
    : `the ${origin?.loser ? "loser" : "winner"} of match ${origin?.match.number}`;
  const held = t.stageById.get(next.stage)?.held ? " The organiser is holding that round." : "";
  // The marks keep a name that is written from the right from turning the sentence round.
  return `Next: ${stageName(t, next)}, against \u2068${rival}\u2069.${held}`;
}

/** Where an entrant stands, and what comes next for them. */
export function outlook(t: Known, me: TournamentEntrant): string {
  if (t.state === "sign_up") return beforeTheStart(t, me);
  if (me.status === "disqualified") return "The organiser has disqualified you.";
  if (me.status === "withdrawn") return "You have withdrawn.";
  const placing = t.standings.find(({ entrant }) => entrant === me.id);
  if (!placing) return "You had not checked in by the start, so you are not in the bracket.";
  if (t.state === "over") {
    return placing.place === 1 && !t.cut_short
      ? "You won the tournament!"
      : `You finished ${ordinal(placing.place)}.`;
  }
  return placing.out ? "You have played your last match. Stay and watch the rest." : nextMatch(t, me);
}

/** Whether an entrant may still be called to a match. */
export function isInPlay(t: Known, me: TournamentEntrant): boolean {
  if (t.state !== "running") return t.state === "sign_up";
  return me.status === "checked_in" && !t.standings.find(({ entrant }) => entrant === me.id)?.out;
}
