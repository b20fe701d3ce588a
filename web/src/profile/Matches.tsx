import { useState } from "preact/hooks";
import { Change } from "../match/Change";
import { getProfile } from "../net/history";
import type { Ending, MatchEntry, Outcome, Profile } from "../net/wire";
import { ownToken } from "../screens/identity";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { ProgramTags } from "./Marks";
import { Rival } from "./Rival";
import { usePages } from "./usePages";
import "./records.css";
import { dateOf } from "../lang/intl";
import { say } from "../lang/say";

/** The list starts this short, to keep the rounds below it within reach. */
const FIRST_SHOWN = 5;

const outcomes = (): Record<Outcome, string> => ({
  won: say("profile.won"),
  lost: say("profile.lost"),
  drawn: say("profile.draw"),
  undecided: "–",
});

const notes = (): Partial<Record<Ending, string>> => ({
  forfeit: say("profile.byForfeit"),
  awarded: say("profile.awarded"),
  ended: say("common.stopped"),
  reopened: say("profile.reopened"),
});

function Entry({ entry }: { entry: MatchEntry }) {
  const { outcome, ending, rating } = entry;
  return (
    <li class="leads">
      <span class="eyebrow outcome" data-won={outcome === "won"}>
        {outcomes()[outcome]}
      </span>
      <div class="grow">
        <p class="title">
          <a href={`m/${entry.id}`} onClick={follow}>
            <Rival mode="match" {...entry} />
          </a>
          <ProgramTags {...entry} />
          {entry.rated && (
            <span class="tag">
              {say("profile.rated")} {rating && <Change by={rating.change} />}
            </span>
          )}
        </p>
        <p class="hint">{[notes()[ending], dateOf(entry.played_at)].filter(Boolean).join(" · ")}</p>
      </div>
      <b>
        {entry.wins}–{entry.rival_wins}
      </b>
      <Icon name="onward" />
    </li>
  );
}

const pageOf = ({ matches, more_matches }: Profile) => ({ entries: matches, more: more_matches });

/** A player's matches, newest first. Solo runs are only among the rounds, as are rounds older than stored matches. */
export function Matches({ profile }: { profile: Profile }) {
  const { entries, loadMore } = usePages(pageOf(profile), (matches_before) =>
    getProfile({ id: profile.id, token: ownToken(), matches_before }).then(pageOf),
  );
  const [short, setShort] = useState(entries.length > FIRST_SHOWN);
  if (entries.length === 0) return null;
  const showMore = short ? () => setShort(false) : loadMore;
  return (
    <section class="stack">
      <h2>{say("common.matches")}</h2>
      <ol class="records" aria-label={say("common.matches")}>
        {(short ? entries.slice(0, FIRST_SHOWN) : entries).map((entry) => (
          <Entry key={entry.id} entry={entry} />
        ))}
      </ol>
      {showMore && (
        <button type="button" onClick={showMore}>
          {say("profile.showOlderMatches")}
        </button>
      )}
    </section>
  );
}
