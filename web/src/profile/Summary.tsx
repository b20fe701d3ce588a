import { TICK_RATE } from "../engine/state";
import type { Profile, Rating, Totals } from "../net/wire";
import { perSecond, points } from "../screens/format";
import { follow } from "../screens/router";
import { boardTitle, DIG_BOARDS } from "./boards";
import { Watch } from "./Watch";
import { boardLink, rankedValue } from "./wording";
import "./profile.css";

const SOLO_BOARDS = ["sprint", "ultra", "marathon", ...DIG_BOARDS] as const;

function timePlayed(ticks: number): string {
  const minutes = Math.round(ticks / TICK_RATE / 60);
  return minutes < 60 ? `${minutes} min` : `${(minutes / 60).toFixed(1)} h`;
}

const statistics = (totals: Totals) => [
  ["Rounds", points(totals.rounds)],
  ["Versus wins", `${points(totals.versus_wins)} of ${points(totals.versus_rounds)}`],
  ["Time played", timePlayed(totals.ticks)],
  ["Lines", points(totals.lines)],
  ["Attack", points(totals.attack)],
  ["Pieces/s", perSecond(totals.pieces, totals.ticks)],
];

function ratingNote(rating: Rating | null): string {
  if (!rating) return "No quick match yet";
  return `${rating.matches} played${rating.settled ? "" : ", provisional"}`;
}

/** A player's rating, bests and statistics. */
export function Summary({ profile: { rating, bests, totals } }: { profile: Profile }) {
  return (
    <>
      <ul class="feats" aria-label="Rating and bests">
        <li class="panel rated">
          <h2 class="eyebrow">Rating</h2>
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
                  Rank {best.rank}
                </a>
              ) : (
                <p class="hint">No ranked run yet</p>
              )}
              {best?.round && <Watch round={best.round} />}
            </li>
          );
        })}
      </ul>
      <ul class="panel statistics" aria-label="Statistics">
        {statistics(totals).map(([name, value]) => (
          <li key={name}>
            <span class="hint">{name}</span> <b>{value}</b>
          </li>
        ))}
      </ul>
    </>
  );
}
