import { say } from "../../lang/say";
import type { TournamentEntrant } from "../../net/wire";
import { originOf } from "../bracket/origin";
import { type Known, matchesOf } from "../data/known";
import { nameOf, ordinal, stageName } from "../wording";

function beforeTheStart(t: Known, me: TournamentEntrant): string {
  if (me.status === "checked_in") return say("tournament.youAreCheckedInKeep");
  return t.check_in_open ? say("tournament.checkInNowOrTournament") : say("tournament.youAreSignedUp");
}

function nextMatch(t: Known, me: TournamentEntrant): string {
  const next = matchesOf(t, me.id).find(({ state, number }) => state !== "over" && number);
  if (!next) return say("tournament.yourNextMatchComes");
  const side = next.sides.find(({ entrant }) => entrant !== me.id) ?? {};
  const origin = originOf(t, side);
  const stage = stageName(t, next);
  const awaited = side.entrant
    ? say("tournament.nextAgainst", { stage, name: nameOf(t, side.entrant) })
    : say("tournament.nextAgainstUnknown", { stage, loser: !!origin?.loser, number: origin?.match.number });
  const held = t.stageById.get(next.stage)?.held && say("tournament.organiserIsHoldingThatRound");
  return [awaited, held].filter(Boolean).join(" ");
}

/** Where an entrant stands, and what comes next for them. */
export function outlook(t: Known, me: TournamentEntrant): string {
  if (t.state === "sign_up") return beforeTheStart(t, me);
  if (me.status === "disqualified") return say("tournament.organiserHasDisqualifiedYou");
  if (me.status === "withdrawn") return say("tournament.youHaveWithdrawn");
  const placing = t.standings.find(({ entrant }) => entrant === me.id);
  if (!placing) return say("tournament.youHadNotChecked");
  if (t.state === "over") {
    return placing.place === 1 && !t.cut_short
      ? say("tournament.youWonTournament")
      : say("tournament.youFinishedPlace", { place: ordinal(placing.place) });
  }
  return placing.out ? say("tournament.youHavePlayedYourLast") : nextMatch(t, me);
}

/** Whether an entrant may still be called to a match. */
export function isInPlay(t: Known, me: TournamentEntrant): boolean {
  if (t.state !== "running") return t.state === "sign_up";
  return me.status === "checked_in" && !t.standings.find(({ entrant }) => entrant === me.id)?.out;
}
