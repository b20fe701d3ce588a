import { useEffect, useState } from "preact/hooks";
import type { TournamentMatch } from "../../net/wire";
import { Caster } from "../../screens/room/Caster";
import { useSession } from "../../screens/room/useSession";
import { useTitle } from "../../screens/router";
import type { Feed } from "../data/feed";
import type { Known } from "../data/known";
import { EventCard, MatchPoster } from "./Cards";
import { Scoreline } from "./Scoreline";
import "./broadcast.css";
import { say } from "../../lang/say";

/** How long the last match's card stays, before the podium takes over. */
const LAST_CARD_MS = 8000;

/** Whether the event ended a moment ago, on this page. The final and the event end in one change. */
function useJustEnded(state?: Known["state"]): boolean {
  const [following, setFollowing] = useState(false);
  useEffect(() => {
    if (state !== "over") return setFollowing(!!state);
    const timer = setTimeout(() => setFollowing(false), LAST_CARD_MS);
    return () => clearTimeout(timer);
  }, [state]);
  return following && state === "over";
}

function Live({ t, match, watchKey }: { t: Known; match: TournamentMatch; watchKey: string }) {
  const session = useSession({ watchKey }, { name: "" });
  const room = session.room.value;
  if (!room || !session.round.value || (room.phase === "lobby" && !room.decided)) {
    return <MatchPoster t={t} match={match} />;
  }
  // The room's score changes with the boards, and the bracket's a moment later.
  const sides = match.sides.map((side, seat) => ({
    ...side,
    wins: room.players.find((player) => player.seat === seat)?.wins ?? side.wins,
  }));
  return (
    <>
      <Scoreline t={t} match={{ ...match, sides }} />
      <Caster session={session} order={t.stream.swapped ? [1, 0] : [0, 1]} />
    </>
  );
}

function scene(t: Known, link: string, justEnded: boolean) {
  const match = t.matchById.get(t.stream.match);
  if (justEnded && match?.state === "over") return <MatchPoster t={t} match={match} />;
  if (!match || t.state === "over") return <EventCard t={t} link={link} />;
  if (!match.watch_key) return <MatchPoster t={t} match={match} />;
  return <Live key={match.watch_key} t={t} match={match} watchKey={match.watch_key} />;
}

/** One picture for a whole event's stream, on a transparent page. It follows the featured match. */
export function Broadcast({ feed, link }: { feed: Feed; link: string }) {
  useTitle(say("common.casterView"));
  const t = feed.known.value;
  const justEnded = useJustEnded(t?.state);
  const missing = feed.trouble.value?.code === "not_found";
  return (
    <div class="broadcast">
      {missing ? (
        <main class="poster">
          <h1>{say("tournament.tournamentNotFound")}</h1>
        </main>
      ) : (
        t && scene(t, link, justEnded)
      )}
    </div>
  );
}
