import { say } from "../../lang/say";
import type { Session } from "../../net/session";
import type { Entrant, Result, Room } from "../../net/wire";
import { Stage } from "../../play/Stage";
import { Icon } from "../../ui/Icon";
import { Places } from "../game/Places";
import { RoundLog } from "../game/RoundLog";
import { Score } from "../game/Score";
import { useTitle } from "../router";
import { explain } from "./Failed";
import { awaited, finalScore, headline, lastWord, podiumOf } from "./situation";
import { type PlayedRound, useRounds } from "./useRounds";
import "./caster.css";

function trouble(session: Session): string | undefined {
  const failure = session.failure.value;
  if (failure) return explain(failure)[0];
  if (session.status.value === "reconnecting") return say("room.reconnecting");
}

function caption(room: Room | null, result: Result | null): string | undefined {
  if (!room) return say("common.connecting");
  const outcome = lastWord(room, result);
  if (outcome) return outcome;
  if (room.phase === "paused") return say("common.paused");
  if (room.phase !== "lobby") return;
  return room.players.length === 2
    ? room.players.map(({ name }) => name).reduce((one, other) => say("common.versus", { one, other }))
    : awaited(room);
}

interface CardProps {
  room: Room;
  winners: Entrant[];
  last: Result | null;
  rounds: PlayedRound[];
  order?: number[];
}

function WinnerCard({ room, winners, last, rounds, order }: CardProps) {
  const podium = podiumOf(room.settings, last);
  const scored = finalScore(room, last);
  const fromLeft = order?.flatMap((seat) => scored.find((player) => player.seat === seat) ?? []);
  return (
    <section class="winner-card" aria-label={say("match.winner")}>
      <header>
        <Icon name="crown" />
        <h1>{headline(winners)}</h1>
      </header>
      {podium ? (
        <Places standings={podium} />
      ) : (
        room.settings.mode === "match" && <Score players={fromLeft ?? scored} winners={winners} />
      )}
      {rounds.length > 1 && <RoundLog told={rounds} />}
    </section>
  );
}

/** A room for a broadcast: boards, and a caption or the winner's card, on a transparent page with nothing to click. */
export function Caster({ session, order }: { session: Session; order?: number[] }) {
  useTitle(say("common.casterView"));
  const room = session.room.value;
  const round = session.round.value;
  const result = session.result.value;
  const rounds = useRounds(session);
  const problem = trouble(session);
  const winners = (!problem && room?.phase === "lobby" && room.match_winners) || [];
  const text = problem ?? caption(room, result);
  return (
    <main class="caster" data-phase={room?.phase}>
      {round && (
        <Stage
          round={round}
          view={{ kind: "caster", order }}
          seated={room?.players}
          pings={session.pings.value}
          onFocus={(seats) => session.send({ type: "focus", seats })}
        />
      )}
      {room && winners.length > 0 ? (
        <WinnerCard {...{ room, winners, rounds, order }} last={result?.void ? null : result} />
      ) : (
        text && <h1>{text}</h1>
      )}
    </main>
  );
}
