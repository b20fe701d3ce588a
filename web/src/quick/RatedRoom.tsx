import { useState } from "preact/hooks";
import { Confirm } from "../host/tools/Confirm";
import type { Rating, Room } from "../net/wire";
import { signed } from "../profile/wording";
import { ReplayLink } from "../replay/ReplayLink";
import { Game } from "../screens/game/Game";
import { Overlay } from "../screens/game/Overlay";
import { Score } from "../screens/game/RoundResult";
import { Standings } from "../screens/game/Standings";
import type { Inside } from "../screens/room/Bar";
import { follow, navigate, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import { useNewRating } from "./useNewRating";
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

function RatingChange({ rating }: { rating?: Rating }) {
  return (
    <p class="rating-change" role="status">
      <span class="eyebrow">Your rating</span>{" "}
      {rating ? (
        <>
          <b>{Math.round(rating.rating)}</b>{" "}
          <b data-way={Math.sign(Math.round(rating.change))}>{signed(rating.change)}</b>
        </>
      ) : (
        <span class="dim">is being updated…</span>
      )}
    </p>
  );
}

function Outcome({ session, room, you, onLeave, rating }: Inside & { rating?: Rating }) {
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
      {winner && you.role === "player" && <RatingChange rating={rating} />}
      <button type="button" class="primary large" onClick={findAnother}>
        Find another
      </button>
      {result && <ReplayLink round={result.round} />}
    </Overlay>
  );
}

/** A quick match from the inside. It has no lobby: it starts by itself, and is played once. */
export function RatedRoom(inside: Inside) {
  const { session, room, you, onLeave } = inside;
  const [leaving, setLeaving] = useState(false);
  const plays = you.role === "player";
  const rating = useNewRating(plays ? session.welcome.value?.token : undefined, !!room.decided);
  const atStake = plays && !room.decided;

  if (awaitsOpponent(room)) return <Waiting {...inside} />;
  return (
    <>
      <Game
        {...inside}
        onLeave={atStake ? () => setLeaving(true) : onLeave}
        onDismiss={onLeave}
        ending={room.decided && <Outcome {...inside} rating={rating} />}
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
