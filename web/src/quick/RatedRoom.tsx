import { Change } from "../match/Change";
import type { Contender, Room } from "../net/wire";
import { Game } from "../screens/game/Game";
import { MatchResult } from "../screens/game/MatchResult";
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

function NewRating({ player }: { player?: Contender }) {
  const rating = player?.rating;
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

  function findAnother() {
    onLeave();
    navigate("quick");
  }

  return (
    <MatchResult
      {...inside}
      next={(match) => (
        <>
          {room.match_winners && you.role === "player" && (
            <NewRating player={match?.score.find(({ id }) => id === session.welcome.value?.id)} />
          )}
          <button type="button" class="primary large" onClick={findAnother}>
            Find another
          </button>
        </>
      )}
    />
  );
}

/** A quick match from the inside. It has no lobby: it starts by itself, and is played once. */
export function RatedRoom(inside: Inside) {
  if (awaitsOpponent(inside.room)) return <Waiting {...inside} />;
  return <Game {...inside} onDismiss={inside.onLeave} ending={<Outcome {...inside} />} />;
}
