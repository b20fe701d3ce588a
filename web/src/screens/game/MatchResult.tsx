import type { ComponentChildren } from "preact";
import { say } from "../../lang/say";
import { MatchLink } from "../../match/MatchLink";
import { useMatch } from "../../match/useMatch";
import type { StoredMatch } from "../../net/wire";
import { ReplayLink } from "../../replay/ReplayLink";
import { useLater } from "../later";
import type { Inside } from "../room/Bar";
import { absence, lastWord } from "../room/situation";
import { Overlay } from "./Overlay";
import { Score } from "./Score";
import { Standings } from "./Standings";

/** Why a match was not played out, if it was not. */
function reasonOf(match: StoredMatch): string | undefined {
  const { ending, score } = match;
  if (ending === "awarded") return say("game.awardedByHost");
  if (ending !== "forfeit") return;
  const [loser, ...others] = score.filter(({ won }) => !won);
  if (others.length > 0 || !loser?.name) return say("game.othersForfeited", { absence: absence(match) });
  return say("game.oneForfeited", { name: loser.name, absence: absence(match) });
}

interface Props extends Inside {
  /** What comes next. The match is given once it is stored. */
  next(match?: StoredMatch): ComponentChildren;
  /** Further ways on, beside the links. */
  children?: ComponentChildren;
}

/** How a match ended. What the room has told shows at once, and the stored match fills in the rest. */
export function MatchResult({ session, room, next, children }: Props) {
  const { id: me, token } = session.welcome.value ?? {};
  const winners = room.match_winners ?? [];
  const told = session.result.value;
  const last = told?.void ? null : told;
  const match = useMatch(room.match, token, winners.map(({ seat, wins }) => [seat, wins]).join()).value;
  const { MatchFigures: Figures, OwnFinesse } = useLater() ?? {};

  // After the match, seats can change hands while its score is still on show.
  const scored = match?.score ?? last?.standings.toSorted((a, b) => a.seat - b.seat) ?? room.players;
  const { first_to, win_by_two } = (match ?? room).settings;
  const reason = match && reasonOf(match);
  const round = match?.rounds.at(-1) ?? last?.round;
  const toldAll = last && match?.rounds.length === 1;
  return (
    <Overlay
      title={lastWord(room, last, me) ?? say("common.noWinner")}
      won={winners.some(({ id }) => id === me)}
    >
      {reason && <p class="dim">{reason}</p>}
      {(first_to > 1 || win_by_two) && <Score players={scored} />}
      {Figures && match?.rounds.length && !toldAll ? (
        <Figures match={match} me={me} token={token} />
      ) : (
        last && <Standings standings={last.standings} me={me} />
      )}
      {OwnFinesse && match && <OwnFinesse rounds={match.rounds} />}
      {next(match)}
      <div class="row centered">
        <MatchLink room={room} />
        {round && <ReplayLink round={round} played={last?.standings.some(({ id }) => id === me)} />}
        {children}
      </div>
    </Overlay>
  );
}
