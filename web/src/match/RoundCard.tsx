import { useState } from "preact/hooks";
import { getRound } from "../net/history";
import type { Round } from "../net/wire";
import { fate } from "../screens/game/Standings";
import { ownToken } from "../screens/identity";
import { sideName, sides } from "../screens/room/situation";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";
import { SOLO_COLUMNS, VERSUS_COLUMNS } from "./columns";
import { Players } from "./Players";
import { isMissing } from "./useMatch";
import { named } from "./wording";

/** Who won a round and, between two sides, the score that it left. */
function Outcome({ round: { standings, winners, settings } }: { round: Round }) {
  const winner = standings.find(({ seat }) => winners.includes(seat));
  const score = sides(standings.toSorted((a, b) => a.seat - b.seat)).map(({ wins }) => wins);
  return (
    <>
      <bdi class="clip">{winner ? sideName(named(winner)) : "Nobody"}</bdi> wins
      {score.length === 2 && settings.first_to > 1 && <span class="dim"> · {score.join("–")}</span>}
    </>
  );
}

function Played({ title, round, me }: { title: string; round: Round; me?: string }) {
  const solo = round.settings.mode !== "match";
  const standings = round.standings.map(named);
  return (
    <>
      <header>
        <h3>{title}</h3>
        <p class="grow outcome-line">{!solo && <Outcome round={round} />}</p>
        {round.has_replay ? (
          <a
            class="button small"
            href={`replay/${round.round}`}
            aria-label={`Replay: ${title}`}
            onClick={follow}
          >
            <Icon name="film" />
            Replay
          </a>
        ) : (
          <p class="hint">Replay expired</p>
        )}
      </header>
      <Players
        label={`${title}: figures`}
        rows={standings}
        columns={solo ? SOLO_COLUMNS : VERSUS_COLUMNS}
        note={(standing) => fate(standing, standings)}
        me={me}
      />
    </>
  );
}

/** One round of a match. It fetches itself, so that one failure leaves the others standing. */
export function RoundCard({ id, title, me }: { id: string; title: string; me?: string }) {
  const [attempt, retry] = useState({});
  const { value: round, error } = useAnswer(() => getRound(id, ownToken()), [id, attempt]);
  const gone = isMissing(error);
  return (
    <li class="panel sheet">
      {round ? (
        <Played title={title} round={round} me={me} />
      ) : (
        <header>
          <h3>{title}</h3>
          <p class="grow hint">{gone ? "This round is not available." : (error?.message ?? "Loading…")}</p>
          {error && !gone && (
            <button type="button" class="small" onClick={() => retry({})}>
              Try again
            </button>
          )}
        </header>
      )}
    </li>
  );
}
