import { TICK_RATE } from "../engine/state";
import type { Profile, Rating, Totals } from "../net/wire";
import { perSecond, points } from "../screens/format";
import { follow } from "../screens/router";
import { boardTitle, DIG_BOARDS } from "./boards";
import { Watch } from "./Watch";
import { boardLink, rankedValue } from "./wording";
import "./profile.css";
import { fixed } from "../lang/intl";
import { say } from "../lang/say";

const SOLO_BOARDS = ["sprint", "ultra", "marathon", ...DIG_BOARDS] as const;

function timePlayed(ticks: number): string {
  const minutes = Math.round(ticks / TICK_RATE / 60);
  return minutes < 60
    ? say("profile.minutes", { minutes })
    : say("profile.hours", { hours: fixed(minutes / 60, 1) });
}

const statistics = (totals: Totals) => [
  [say("profile.rounds"), points(totals.rounds)],
  [
    say("profile.versusWins"),
    say("common.partOfTotal", { part: points(totals.versus_wins), total: points(totals.versus_rounds) }),
  ],
  [say("profile.timePlayed"), timePlayed(totals.ticks)],
  [say("common.lines"), points(totals.lines)],
  [say("profile.attack"), points(totals.attack)],
  [say("common.piecesS"), perSecond(totals.pieces, totals.ticks)],
];

function ratingNote(rating: Rating | null): string {
  if (!rating) return say("profile.noQuickMatchYet");
  return say("profile.matchesPlayed", { count: rating.matches, settled: !!rating.settled });
}

/** A player's rating, bests and statistics. */
export function Summary({ profile: { rating, bests, totals } }: { profile: Profile }) {
  return (
    <>
      <ul class="feats" aria-label={say("profile.ratingAndBests")}>
        <li class="panel rated">
          <h2 class="eyebrow">{say("profile.rating")}</h2>
          <p>
            <b class="rating">{rating ? Math.round(rating.rating) : "–"}</b>
            {rating && <span class="hint"> ± {Math.round(rating.deviation)}</span>}
          </p>
          <p class="hint">{ratingNote(rating)}</p>
        </li>
        {SOLO_BOARDS.map((board) => {
          const best = bests.find((entry) => entry.board === board);
          return (
            <li key={board} class="panel">
              <h2 class="eyebrow">{boardTitle(board)}</h2>
              <b>{best ? rankedValue(best) : "–"}</b>
              {best ? (
                <a href={boardLink(board)} onClick={follow}>
                  {say("profile.rank", { rank: best.rank })}
                </a>
              ) : (
                <p class="hint">{say("profile.noRankedRunYet")}</p>
              )}
              {best?.round && <Watch round={best.round} />}
            </li>
          );
        })}
      </ul>
      <ul class="panel statistics" aria-label={say("profile.statistics")}>
        {statistics(totals).map(([name, value]) => (
          <li key={name}>
            <span class="hint">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
