import { say } from "../lang/say";
import { resolveSettings } from "../net/api";
import { getProfile, getRound } from "../net/history";
import { type Round, RULE_NAMES } from "../net/wire";
import { useAnswer } from "../ui/useAnswer";
import { useStored } from "../ui/useStored";
import { boardTitle, DIG_BOARDS, settingsFor } from "./boards";
import { boardLink } from "./wording";

/** Why a run could not enter its mode's leaderboard, however good it was. */
async function whyUnranked({ settings, paused, held }: Round): Promise<string | undefined> {
  if (held) return say("profile.runIsHeld");
  const { mode, goal_garbage } = settings;
  if (mode === "classic" || mode === "match") return; // they have none
  const board = mode === "dig" ? DIG_BOARDS.find((name) => name === mode + goal_garbage) : mode;
  if (!board) return say("profile.notRankedLeaderboardsAreFor10");
  const standard = (await resolveSettings(settingsFor(board))).settings;
  if (RULE_NAMES.some((name) => `${settings[name]}` !== `${standard[name]}`)) {
    return say("profile.notRankedRules", { lines: standard.goal_lines ?? 0 });
  }
  return paused ? say("profile.notRankedRunWas") : undefined;
}

/** Tells the player of a solo round its rank, or why it has none. */
export function RunRank({ round, token }: { round: string; token?: string }) {
  const stored = useStored(
    () => getRound(round, token),
    ({ unread }) => unread,
    [round],
  ).value;
  const profile = useAnswer(async () => stored && getProfile({ token }), [stored]).value;
  const entry = profile?.bests.find((best) => best.round === round);
  const reason = useAnswer(async () => stored && whyUnranked(stored), [stored]).value;
  if (!entry) return reason ? <p class="hint">{reason}</p> : null;
  return (
    <a href={boardLink(entry.board)} target="_blank" rel="noopener">
      {say("profile.numberRankOnBoard", { rank: entry.rank, board: boardTitle(entry.board) })}
    </a>
  );
}
