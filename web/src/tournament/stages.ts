import { say } from "../lang/say";
import type { Tournament, TournamentStage } from "../net/wire";

/** By how many stages follow. */
const CLOSING = [
  "tournament.stage.final",
  "tournament.stage.semifinals",
  "tournament.stage.quarterfinals",
] as const;

/** A stage's name, told from its place in the bracket: the server's own is in English. */
export function stageTitle(t: Pick<Tournament, "format" | "stages">, stage?: TournamentStage): string {
  if (!stage) return "";
  const { part, round } = stage;
  const later = t.stages.filter((other) => other.part === part && other.round > round).length;
  if (part === "third") return say("tournament.stage.third");
  if (part === "final") return say(round === 1 ? "tournament.stage.grandFinal" : "tournament.stage.reset");
  if (part === "losers") {
    return later ? say("tournament.stage.losersRound", { round }) : say("tournament.stage.losersFinal");
  }
  if (t.format === "double_elimination") {
    return later ? say("tournament.stage.winnersRound", { round }) : say("tournament.stage.winnersFinal");
  }
  const closing = t.format === "single_elimination" && CLOSING[later];
  return closing ? say(closing) : say("tournament.stage.round", { round });
}
