import { MatchLink } from "../../match/MatchLink";
import type { Entrant, Result } from "../../net/wire";
import { ReplayLink } from "../../replay/ReplayLink";
import type { Inside } from "../room/Bar";
import { Countdown } from "../room/Countdown";
import { ReadyButton } from "../room/ReadyButton";
import { sideName, sides, verdict } from "../room/situation";
import { Overlay } from "./Overlay";
import { Standings } from "./Standings";

const MAX_SIDES_SHOWN = 4;

export function Score({ players }: { players: readonly Entrant[] }) {
  const all = sides(players);
  const shown =
    all.length > MAX_SIDES_SHOWN ? all.sort((a, b) => b.wins - a.wins).slice(0, MAX_SIDES_SHOWN) : all;
  return (
    <ul class="figures" aria-label="Match score">
      {shown.map((side) => (
        <li key={side.seat}>
          <bdi class="hint clip">{sideName(side)}</bdi> <b>{side.wins}</b>
        </li>
      ))}
    </ul>
  );
}

interface Props extends Inside {
  /** Null for somebody who came during the break. */
  result: Result | null;
  onDismiss(): void;
}

/** How a round ended, and what comes next: the following round, or a rematch. */
export function RoundResult({ result, onDismiss, ...inside }: Props) {
  const { session, room } = inside;
  const me = session.welcome.value?.id;
  const inLobby = room.phase === "lobby";
  const { first_to, win_by_two } = room.settings;
  const standings = result?.void ? undefined : result?.standings;
  const won = standings?.some(({ id, seat }) => id === me && result?.winners.includes(seat));
  // After the match, seats can change hands while its score is still on show.
  const scored = inLobby && standings ? standings.toSorted((a, b) => a.seat - b.seat) : room.players;
  return (
    <Overlay title={result ? verdict(result, me) : "Between rounds"} won={won}>
      {(first_to > 1 || win_by_two) && <Score players={scored} />}
      {standings && <Standings standings={standings} me={me} />}
      {inLobby ? (
        <>
          <ReadyButton {...inside} label="Rematch" />
          <div class="row centered">
            <MatchLink room={room} />
            {result && <ReplayLink round={result.round} />}
            <button type="button" class="quiet" onClick={onDismiss}>
              Back to the lobby
            </button>
          </div>
        </>
      ) : (
        <p class="dim">
          First to {first_to}.{" "}
          {room.starts_at && (
            <>
              Next round in <Countdown session={session} clock={room.starts_at} />
            </>
          )}
        </p>
      )}
    </Overlay>
  );
}
