import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import { Change } from "../match/Change";
import { MatchLink } from "../match/MatchLink";
import { useMatch } from "../match/useMatch";
import type { Room } from "../net/wire";
import { ReplayLink } from "../replay/ReplayLink";
import { Game } from "../screens/game/Game";
import { Overlay } from "../screens/game/Overlay";
import { Score } from "../screens/game/RoundResult";
import { Standings } from "../screens/game/Standings";
import type { Inside } from "../screens/room/Bar";
import { follow, navigate, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import "./quick.css";

/** Whether a quick match has yet to start. Its room closes if a player does not come. */
export const awaitsOpponent = (room: Room | null) => !!room?.rated && room.phase === "lobby" && !room.decided;

export function NoShow() {
  useTitle("Nobody came");
  return (
    <Notice title="Your opponent did not arrive">
      <p class="dim">The match was called off. Your rating is unchanged.</p>
      <button type="button" class="primary" onClick={() => navigate("quick", { replace: true })}>
        Find another
      </button>
      <a class="button" href="./" onClick={follow}>
        Go to the home page
      </a>
    </Notice>
  );
}

function Waiting({ room, onLeave }: Inside) {
  useTitle("Opponent found");
  return (
    <Notice title="Opponent found">
      <p class="dim">
        Waiting for <bdi>{room.reserved?.[0]?.name ?? "them"}</bdi> to arrive…
      </p>
      <button type="button" onClick={onLeave}>
        Cancel
      </button>
    </Notice>
  );
}

function NewRating({ session, room }: Inside) {
  const { id, token } = session.welcome.value ?? {};
  const rating = useMatch(room.match, token).value?.score.find((player) => player.id === id)?.rating;
  return (
    <p class="rating-change" role="status">
      <span class="eyebrow">Your rating</span>{" "}
      {rating ? (
        <>
          <b>{Math.round(rating.after)}</b> <Change by={rating.change} />
        </>
      ) : (
        <span class="dim">is being updated…</span>
      )}
    </p>
  );
}

function Outcome(inside: Inside) {
  const { session, room, you, onLeave } = inside;
  const me = session.welcome.value?.id;
  const [winner] = room.match_winners ?? [];
  const won = !!winner && winner.id === me;
  // A match that somebody leaves outside a round ends without a result of its own.
  const result = session.result.value?.match_over ? session.result.value : null;

  function findAnother() {
    onLeave();
    navigate("quick");
  }

  return (
    <Overlay title={won ? "You win" : winner ? `${winner.name} wins` : "No winner"} won={won}>
      {result ? (
        <>
          <Score players={result.standings.toSorted((a, b) => a.seat - b.seat)} />
          <Standings standings={result.standings} me={me} />
        </>
      ) : (
        won && room.players.length < 2 && <p class="dim">Your opponent has left.</p>
      )}
      {winner && you.role === "player" && <NewRating {...inside} />}
      <button type="button" class="primary large" onClick={findAnother}>
        Find another
      </button>
      <div class="row centered">
        <MatchLink room={room} />
        {result && <ReplayLink round={result.round} />}
      </div>
    </Overlay>
  );
}

/** A quick match from the inside. It has no lobby: it starts by itself, and is played once. */
export function RatedRoom(inside: Inside) {
  const { room, you, onLeave } = inside;
  const [leaving, setLeaving] = useState(false);
  const atStake = you.role === "player" && !room.decided;

  if (awaitsOpponent(room)) return <Waiting {...inside} />;
  return (
    <>
      <Game
        {...inside}
        onLeave={atStake ? () => setLeaving(true) : onLeave}
        onDismiss={onLeave}
        ending={room.decided && <Outcome {...inside} />}
      />
      {leaving && atStake && (
        <Confirm
          title="Leave the match?"
          action="Leave and lose"
          onConfirm={onLeave}
          onClose={() => setLeaving(false)}
        >
          This match is rated. Leaving loses it, and it goes on while you decide.
        </Confirm>
      )}
    </>
  );
}
