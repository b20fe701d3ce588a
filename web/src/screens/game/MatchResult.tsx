import type { ComponentChildren } from "preact";
import { Tip } from "../../coach/Tip";
import { richListOf } from "../../lang/intl";
import { say } from "../../lang/say";
import { MatchLink } from "../../match/MatchLink";
import { useMatch } from "../../match/useMatch";
import type { Entrant, Result, Standing, StoredMatch } from "../../net/wire";
import { ReplayLink } from "../../replay/ReplayLink";
import { useLater } from "../later";
import type { Inside } from "../room/Bar";
import { absence, finalScore, lastWord, podiumOf, sides, toneOf } from "../room/situation";
import { easierBot } from "./easierBot";
import { FiguresButton } from "./FiguresButton";
import { showsFigures } from "./figures";
import { Places } from "./Places";
import { RoundLog } from "./RoundLog";
import { Score } from "./Score";
import { Standings } from "./Standings";
import { Verdict } from "./Verdict";

const MAX_TEAM_NAMED = 6;

/** Why a match was not played out, if it was not. */
function reasonOf(match: StoredMatch): string | undefined {
  const { ending, score } = match;
  if (ending === "awarded") return say("game.awardedByHost");
  if (ending !== "forfeit") return;
  const [loser, ...others] = score.filter(({ won }) => !won);
  if (others.length > 0 || !loser?.name) return say("game.othersForfeited", { absence: absence(match) });
  return say("game.oneForfeited", { name: loser.name, absence: absence(match) });
}

/** The same, as far as the last round shows it. */
function reasonTold(last: Result | null): string | undefined {
  const [loser, ...others] = last?.standings.filter(({ seat }) => !last.winners.includes(seat)) ?? [];
  if (!last?.match_over || loser?.end !== "forfeit" || loser.bot || others.length > 0) return;
  return say("game.oneForfeited", { name: loser.name, absence: "left" });
}

/** A loser's place among more than two sides: by the podium if there is one, and else by wins. */
function placeOf(me: string | undefined, scored: readonly Entrant[], podium?: Standing[]) {
  if (podium) return podium.find(({ id }) => id === me)?.place;
  const own = scored.find(({ id }) => id === me);
  const all = sides(scored);
  if (own && all.length > 2) return 1 + Math.max(all.filter(({ wins }) => wins > own.wins).length, 1);
}

interface FiguresProps {
  match?: StoredMatch;
  last: Result | null;
  me?: string;
  token?: string;
}

function Figures({ match, last, me, token }: FiguresProps) {
  const { MatchFigures, OwnFinesse } = useLater() ?? {};
  const toldAll = last && match?.rounds.length === 1;
  return (
    <>
      {MatchFigures && match?.rounds.length && !toldAll ? (
        <MatchFigures match={match} me={me} token={token} />
      ) : (
        last && <Standings standings={last.standings} me={me} />
      )}
      {OwnFinesse && match && <OwnFinesse rounds={match.rounds} />}
    </>
  );
}

interface Props extends Inside {
  /** What comes next. The match is given once it is stored. */
  next(match?: StoredMatch): ComponentChildren;
  /** Further ways on, beside the links. */
  children?: ComponentChildren;
}

/**
 * How a match ended. What the room has told is enough, and shows at once. The stored match fills in the rest, for
 * those who may read it.
 */
export function MatchResult({ next, children, ...inside }: Props) {
  const { session, room, rounds, code } = inside;
  const { id: me, token } = session.welcome.value ?? {};
  const winners = room.match_winners ?? [];
  const told = session.result.value;
  const last = told?.void ? null : told;
  const match = useMatch(room.match, token, winners.map(({ seat, wins }) => [seat, wins]).join()).value;

  const scored = match?.score ?? finalScore(room, last);
  const { settings } = match ?? room;
  const series = settings.first_to > 1 || settings.win_by_two;
  const podium = podiumOf(settings, last);
  const tone = toneOf(winners, scored, me);
  const place = tone === "lost" && placeOf(me, scored, podium);
  const reason = match ? reasonOf(match) : reasonTold(last);
  const round = match?.rounds.at(-1) ?? last?.round;
  const own = last?.standings.find(({ id }) => id === me);
  const beaten = tone === "lost" && own?.end && own.end !== "forfeit";
  const figures = showsFigures();
  return (
    <Verdict
      title={lastWord(room, last, me) ?? say("common.noWinner")}
      tone={tone}
      shout={place ? say("game.place", { place }) : tone === "lost" ? say("game.defeat") : undefined}
      note={
        <>
          {winners.length > 1 && winners.length <= MAX_TEAM_NAMED && (
            <p>
              {richListOf(
                winners.map(({ name }) => name),
                (name) => (
                  <bdi>{name}</bdi>
                ),
              )}
            </p>
          )}
          {reason && <p>{reason}</p>}
        </>
      }
      onward={
        <>
          {next(match)}
          <div class="finale-links">
            {/* A watch link may be all that its holder is allowed on this server. */}
            {(code || match) && round && <ReplayLink round={round} played={figures && !!own} />}
            {(code || match) && <MatchLink room={room} />}
            {(last || !!match?.rounds.length) && <FiguresButton />}
            {children}
          </div>
        </>
      }
    >
      {podium ? <Places standings={podium} me={me} /> : <Score players={scored} me={me} winners={winners} />}
      {series && <RoundLog told={rounds} match={match} me={me} token={token} />}
      {figures && <Figures match={match} last={last} me={me} token={token} />}
      {beaten && last && <Tip result={last} own={own} token={token} step={easierBot(inside)} />}
    </Verdict>
  );
}
