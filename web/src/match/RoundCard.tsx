import { useState } from "preact/hooks";
import { rich, say } from "../lang/say";
import { getRound } from "../net/history";
import type { Round } from "../net/wire";
import { fate } from "../screens/game/Standings";
import { ownToken } from "../screens/identity";
import { sideName, sides } from "../screens/room/situation";
import { follow } from "../screens/router";
import { Icon } from "../ui/Icon";
import { useAnswer } from "../ui/useAnswer";
import { isMissing } from "../ui/useStored";
import { soloColumns, versusColumns } from "./columns";
import { Players } from "./Players";
import { named } from "./wording";

/** Who won a round and, between two sides, the score that it left. */
function Outcome({ round: { standings, winners, settings } }: { round: Round }) {
  const winner = standings.find(({ seat }) => winners.includes(seat));
  const score = sides(standings.toSorted((a, b) => a.seat - b.seat)).map(({ wins }) => wins);
  return (
    <>
      {winner
        ? rich("match.nameWins", { name: <bdi>{sideName(named(winner))}</bdi> })
        : say("match.nobodyWins")}
      {score.length === 2 && settings.first_to > 1 && (
        <span class="dim round-score"> · {score.join("–")}</span>
      )}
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
        <p class="grow">{!solo && <Outcome round={round} />}</p>
        {round.has_replay ? (
          <a
            class="button small"
            href={`replay/${round.round}`}
            aria-label={say("match.replayTitle", { title })}
            onClick={follow}
          >
            <Icon name="film" />
            {say("match.replay")}
          </a>
        ) : (
          <p class="hint">{say("match.replayExpired")}</p>
        )}
      </header>
      <Players
        label={say("match.titleFigures", { title })}
        rows={standings}
        columns={solo ? soloColumns() : versusColumns()}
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
          <p class="grow hint">
            {gone ? say("match.thisRoundIsNotAvailable") : (error?.message ?? say("common.loading"))}
          </p>
          {error && !gone && (
            <button type="button" class="small" onClick={() => retry({})}>
              {say("common.tryAgain")}
            </button>
          )}
        </header>
      )}
    </li>
  );
}
