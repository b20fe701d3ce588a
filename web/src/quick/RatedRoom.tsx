import type { ComponentChildren } from "preact";
import { Change } from "../match/Change";
import type { Contender, Room } from "../net/wire";
import { Game } from "../screens/game/Game";
import { MatchResult } from "../screens/game/MatchResult";
import type { Inside } from "../screens/room/Bar";
import { follow, navigate, useTitle } from "../screens/router";
import { Notice } from "../ui/Notice";
import "./quick.css";
import { rich, say } from "../lang/say";

/** Whether a quick match has yet to start. Its room closes if a player does not come. */
export const awaitsOpponent = (room: Room | null) => !!room?.rated && room.phase === "lobby" && !room.decided;

export function NoShow() {
  useTitle(say("common.nobodyCame"));
  return (
    <Notice title={say("quick.yourOpponentDidNotArrive")}>
      <p class="dim">{say("quick.matchWasCalledOff")}</p>
      <button type="button" class="primary" onClick={() => navigate("quick", { replace: true })}>
        {say("quick.findAnother")}
      </button>
      <a class="button" href="./" onClick={follow}>
        {say("common.goToHomePage")}
      </a>
    </Notice>
  );
}

function Waiting({ room, onLeave }: Inside) {
  useTitle(say("quick.opponentFound"));
  const name = room.reserved?.[0]?.name;
  return (
    <Notice title={say("quick.opponentFound")}>
      <p class="dim">
        {name
          ? rich("quick.waitingForNameToArrive", { name: <bdi>{name}</bdi> })
          : say("quick.waitingForThemToArrive")}
      </p>
      <button type="button" onClick={onLeave}>
        {say("common.cancel")}
      </button>
    </Notice>
  );
}

function NewRating({ player }: { player?: Contender }) {
  const rating = player?.rating;
  const heading = (text: ComponentChildren) => <span class="eyebrow">{text}</span>;
  return (
    <p class="rating-change" role="status">
      {rating ? (
        <>
          {heading(say("quick.yourRating"))} <b>{Math.round(rating.after)}</b> <Change by={rating.change} />
        </>
      ) : (
        rich("quick.ratingAwaited", { heading, dim: (text) => <span class="dim">{text}</span> })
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
            {say("quick.findAnother")}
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
