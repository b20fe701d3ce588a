import { TICK_RATE } from "../engine/state";
import type { Profile, Rating, Totals } from "../net/wire";
import { perSecond, points } from "../screens/format";
import { showsFigures } from "../screens/game/figures";
import { MODE_ART } from "../screens/modeArt";
import { follow } from "../screens/router";
import { Mosaic } from "../ui/Mosaic";
import { boardTitle, DIG_BOARDS } from "./boards";
import { Watch } from "./Watch";
import { boardLink, rankedValue } from "./wording";
import "./profile.css";
import { fixed } from "../lang/intl";
import { say } from "../lang/say";

const SOLO_BOARDS = ["sprint", "ultra", "marathon", ...DIG_BOARDS] as const;

const CUP = "AAAAA AAAAA .AAA. ..A.. .AAA.";

const artOf = (board: (typeof SOLO_BOARDS)[number]) =>
  board === "sprint" || board === "ultra" || board === "marathon" ? MODE_ART[board] : MODE_ART.dig;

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
];

const figures = (totals: Totals) => [
  [say("profile.attack"), points(totals.attack)],
  [say("common.piecesS"), perSecond(totals.pieces, totals.ticks)],
];

function ratingNote(rating: Rating | null): string {
  if (!rating) return say("profile.noRatedMatchYet");
  return say("profile.matchesPlayed", { count: rating.matches, settled: !!rating.settled });
}

/** A player's rating, bests and statistics. */
export function Summary({ profile: { rating, bests, totals } }: { profile: Profile }) {
  const bestOn = (board: string) => bests.find((entry) => entry.board === board);
  const unplayed = SOLO_BOARDS.filter((board) => !bestOn(board));
  return (
    <>
      <ul class="feats" aria-label={say("profile.ratingAndBests")}>
        <li class="panel rated">
          <Mosaic cells={CUP} />
          <h2 class="eyebrow">{say("profile.rating")}</h2>
          <p>
            <b class="rating">{rating ? Math.round(rating.rating) : "–"}</b>
            {rating && showsFigures() && <span class="hint"> ± {Math.round(rating.deviation)}</span>}
          </p>
          <p class="hint">{ratingNote(rating)}</p>
        </li>
        {SOLO_BOARDS.map((board) => {
          const best = bestOn(board);
          return (
            best && (
              <li key={board} class="panel">
                <Mosaic cells={artOf(board)} />
                <h2 class="eyebrow">{boardTitle(board)}</h2>
                <b>{rankedValue(best)}</b>
                <a href={boardLink(board)} onClick={follow}>
                  {say("profile.rank", { rank: best.rank })}
                </a>
                {best.round && <Watch round={best.round} />}
              </li>
            )
          );
        })}
        {unplayed.length > 0 && (
          <li class="panel unplayed">
            <h2 class="eyebrow">{say("profile.noRankedRunYet")}</h2>
            <div class="row">
              {unplayed.map((board) => (
                <a key={board} class="button small" href={boardLink(board)} onClick={follow}>
                  <Mosaic cells={artOf(board)} />
                  {boardTitle(board)}
                </a>
              ))}
            </div>
          </li>
        )}
      </ul>
      <ul class="panel statistics" aria-label={say("profile.statistics")}>
        {[...statistics(totals), ...(showsFigures() ? figures(totals) : [])].map(([name, value]) => (
          <li key={name}>
            <span class="hint">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
