import { teamColor } from "../../draw/theme";
import { MemberMenu } from "../../host/MemberMenu";
import type { Player } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { Mosaic } from "../../ui/Mosaic";
import { showsFigures } from "../game/figures";
import type { Inside } from "../room/Bar";
import { Emblem } from "../room/Emblem";
import { PlayerName } from "../room/PlayerName";
import "./seats.css";
import { say } from "../../lang/say";

const MAX_CARDS = 12;
/** Beyond this many, the free seats are counted rather than drawn. */
const MAX_FREE_SHOWN = 4;

/** A list that can overflow must be within the keyboard's reach. */
const SCROLLS = { tabIndex: 0 };

/** The columns that give so many tiles a good shape. */
function columnsFor(tiles: number): number {
  if (tiles <= 3) return Math.max(tiles, 1);
  if (tiles === 4) return 2;
  return tiles <= 6 || tiles === 9 ? 3 : 4;
}

/** A component of its own, so that new pings do not draw a hundred seats again. */
function Ping({ session, seat }: Pick<Inside, "session"> & { seat: number }) {
  const ms = session.pings.value[seat];
  return ms && showsFigures() ? <span>{say("common.milliseconds", { ms })}</span> : null;
}

function Seat({ session, room, player }: Inside & { player: Player }) {
  const { id, seat, team, bot, wins, handicap, ready, connected } = player;
  const own = id === session.welcome.value?.id;
  const facts = [
    own && say("common.you"),
    team && say("common.team", { team }),
    bot && say("lobby.botLevel", { level: bot }),
    wins > 0 && say("common.winCount", { count: wins }),
    handicap !== 100 && say("lobby.sendsHandicap", { handicap }),
  ];
  const state = connected ? (ready ? "ready" : "unready") : "away";
  return (
    <li class="seat" data-state={state} style={{ "--team": teamColor(team) }}>
      <Emblem player={player} />
      <div class="grow">
        <PlayerName player={player}>
          {id === room.host && <Icon name="crown" label={say("lobby.host")} />}
        </PlayerName>
        <p class="facts">
          {facts.map((fact) => (fact ? <span key={fact}>{fact}</span> : null))}
          <Ping session={session} seat={seat} />
          <span class="seat-state">{say(`lobby.state.${state}`)}</span>
        </p>
      </div>
      <MemberMenu session={session} memberId={id} />
    </li>
  );
}

export function Seats(inside: Inside) {
  const { players, reserved = [], settings } = inside.room;
  const free = settings.seats - players.length - reserved.length;
  const vacancies =
    free > MAX_FREE_SHOWN
      ? [say("lobby.freeOpenSeats", { free })]
      : Array<string>(Math.max(free, 0)).fill(say("lobby.openSeat"));
  const empty = [...reserved.map(({ name }) => say("lobby.reservedForName", { name })), ...vacancies];
  const tiles = players.length + empty.length;
  return (
    <ul
      class="seats"
      data-size={tiles > MAX_CARDS ? "rows" : "cards"}
      style={{ "--columns": columnsFor(tiles) }}
      aria-label={say("lobby.seats")}
      {...SCROLLS}
    >
      {players
        .toSorted((a, b) => (a.team ?? 0) - (b.team ?? 0) || a.seat - b.seat)
        .map((player) => (
          <Seat key={player.id} {...inside} player={player} />
        ))}
      {empty.map((text, i) => (
        <li key={i} class="seat vacant">
          <Mosaic cells=".a. aaa" />
          {text}
        </li>
      ))}
    </ul>
  );
}

export function Audience({ session, room }: Inside) {
  if (room.spectators === 0) return null;
  return (
    <section class="audience">
      <h2 class="eyebrow">{say("lobby.spectatorsWatching", { spectators: room.spectators })}</h2>
      <ul class="row" {...SCROLLS}>
        {room.audience.map(({ id, name, queued }, place) => (
          <li key={id} class="tag">
            <bdi>{name}</bdi>
            {id === room.host && <Icon name="crown" label={say("lobby.host")} />}
            {queued && <span class="dim">{say("lobby.numberInQueue", { number: place + 1 })}</span>}
            <MemberMenu session={session} memberId={id} />
          </li>
        ))}
      </ul>
    </section>
  );
}
