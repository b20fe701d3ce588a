import { getProfile } from "../net/history";
import type { HistoryEntry, Profile } from "../net/wire";
import { isRace } from "../screens/bests";
import { count, duration, perMinute, perSecond, points } from "../screens/format";
import { ownToken } from "../screens/identity";
import { Rival } from "./Rival";
import { usePages } from "./usePages";
import { Watch } from "./Watch";
import { dateOf } from "./wording";
import "./records.css";

function outcome({ void: voided, won, players, place }: HistoryEntry): string {
  if (voided) return "Void";
  if (players === 1) return won ? "Done" : "Over";
  if (won) return "Won";
  return players > 2 ? `#${place}` : place === 1 ? "Draw" : "Lost";
}

/** The figure that a round is remembered by. */
function headline({ mode, won, ticks, lines, score }: HistoryEntry): string {
  if (mode === "match") return duration(ticks);
  if (isRace(mode)) return won ? duration(ticks) : count(lines, "line");
  return points(score);
}

function Entry({ entry }: { entry: HistoryEntry }) {
  const { players, ticks } = entry;
  const pace = players > 1 ? `${perMinute(entry.attack, ticks)} attack/min` : count(entry.lines, "line");
  return (
    <li>
      <span class="eyebrow outcome" data-won={entry.won && !entry.void}>
        {outcome(entry)}
      </span>
      <div class="grow">
        <p class="title">
          <span class="clip">
            <Rival {...entry} />
          </span>
          {entry.rated && <span class="tag">Rated</span>}
        </p>
        <p class="hint clip">{dateOf(entry.played_at)}</p>
      </div>
      <p class="hint detail">
        {perSecond(entry.pieces, ticks)} pieces/s · {pace}
      </p>
      <b>{headline(entry)}</b>
      {entry.has_replay ? <Watch round={entry.round} /> : <span class="hint expired">No replay</span>}
    </li>
  );
}

const pageOf = ({ history, more }: Profile) => ({ entries: history, more });

/** A player's rounds, newest first, a page at a time. */
export function History({ profile }: { profile: Profile }) {
  const { entries: history, loadMore } = usePages(pageOf(profile), (before) =>
    getProfile({ id: profile.id, token: ownToken(), before }).then(pageOf),
  );
  return (
    <section class="stack">
      <h2>Rounds</h2>
      {history.length === 0 ? (
        <p class="vacancy">No rounds in public rooms or quick matches yet.</p>
      ) : (
        <ol class="records" aria-label="Rounds">
          {history.map((entry) => (
            <Entry key={entry.round} entry={entry} />
          ))}
        </ol>
      )}
      {loadMore && (
        <button type="button" onClick={loadMore}>
          Show older rounds
        </button>
      )}
      {profile.own && (
        <p class="hint">
          Others see the figures above, but of your history only quick matches and public rooms.
        </p>
      )}
    </section>
  );
}
