import { getProfile } from "../net/history";
import type { HistoryEntry, Profile } from "../net/wire";
import { isRace } from "../screens/bests";
import { duration, perMinute, perSecond, points } from "../screens/format";
import { FiguresButton } from "../screens/game/FiguresButton";
import { showsFigures } from "../screens/game/figures";
import { ownToken } from "../screens/identity";
import { ProgramTags } from "./Marks";
import { Rival } from "./Rival";
import { usePages } from "./usePages";
import { Watch } from "./Watch";
import "./records.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

function outcome({ void: voided, won, players, place }: HistoryEntry): string {
  if (voided) return say("profile.void");
  if (players === 1) return won ? say("profile.done") : say("profile.over");
  if (won) return say("profile.won");
  return players > 2 ? `#${place}` : place === 1 ? say("profile.draw") : say("profile.lost");
}

/** The figure that a round is remembered by. */
function headline({ mode, won, ticks, lines, score }: HistoryEntry): string {
  if (mode === "match") return duration(ticks);
  if (isRace(mode)) return won ? duration(ticks) : say("common.lineCount", { count: lines });
  return points(score);
}

function Entry({ entry }: { entry: HistoryEntry }) {
  const { players, ticks } = entry;
  const pace =
    players > 1
      ? say("profile.attackRate", { rate: perMinute(entry.attack, ticks) })
      : say("common.lineCount", { count: entry.lines });
  return (
    <li>
      <span class="eyebrow outcome" data-won={entry.won && !entry.void}>
        {outcome(entry)}
      </span>
      <div class="grow">
        <p class="title">
          <span>
            <Rival {...entry} />
          </span>
          <ProgramTags {...entry} />
          {entry.rated && <span class="tag">{say("profile.rated")}</span>}
        </p>
        <p class="hint">{dateOf(entry.played_at)}</p>
      </div>
      {showsFigures() && (
        <p class="hint detail">
          {say("profile.pieceRate", { rate: perSecond(entry.pieces, ticks) })} · {pace}
        </p>
      )}
      <b>{headline(entry)}</b>
      {entry.has_replay ? (
        <Watch round={entry.round} />
      ) : (
        <span class="hint expired">{say("profile.noReplay")}</span>
      )}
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
      <div class="row">
        <h2 class="grow">{say("profile.rounds")}</h2>
        <FiguresButton />
      </div>
      {history.length === 0 ? (
        <p class="vacancy">{say("profile.noRoundsInPublic")}</p>
      ) : (
        <ol class="records" aria-label={say("profile.rounds")}>
          {history.map((entry) => (
            <Entry key={entry.round} entry={entry} />
          ))}
        </ol>
      )}
      {loadMore && (
        <button type="button" onClick={loadMore}>
          {say("profile.showOlderRounds")}
        </button>
      )}
      {profile.own && <p class="hint">{say("profile.othersSeeFiguresAbove")}</p>}
    </section>
  );
}
