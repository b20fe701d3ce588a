import { teamColor } from "../../draw/theme";
import { AddBots } from "../../host/AddBots";
import { MemberMenu } from "../../host/MemberMenu";
import type { Player } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { Mosaic } from "../../ui/Mosaic";
import type { Inside } from "../room/Bar";
import "./seats.css";
import { say } from "../../lang/say";

const MAX_LARGE_SEATS = 4;
/** Beyond this many, the free seats are counted rather than drawn. */
const MAX_FREE_SHOWN = 4;

/** A list that can overflow must be within the keyboard's reach. */
const SCROLLS = { tabIndex: 0 };

/** Each seat, or each team, has a piece for its emblem. */
const EMBLEMS = ["J.. JJJ", "..L LLL", ".T. TTT", "OO OO", ".SS SS.", "ZZ. .ZZ"];

/** A component of its own, so that new pings do not draw a hundred seats again. */
function Ping({ session, seat }: Pick<Inside, "session"> & { seat: number }) {
  const ms = session.pings.value[seat];
  return ms ? <span>{say("common.milliseconds", { ms })}</span> : null;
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
    <li class="seat" data-state={state} style={{ boxShadow: team && `inset 3px 0 ${teamColor(team)}` }}>
      <Mosaic cells={EMBLEMS[(team ? team - 1 : seat) % EMBLEMS.length] as string} />
      <div class="grow">
        <p class="seat-name">
          <bdi class="clip">{player.name}</bdi>
          {id === room.host && <Icon name="crown" label={say("lobby.host")} />}
        </p>
        <p class="facts">
          {facts.map((fact) => (fact ? <span key={fact}>{fact}</span> : null))}
          <Ping session={session} seat={seat} />
        </p>
      </div>
      <span class="eyebrow">{say(`lobby.state.${state}`)}</span>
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
  return (
    <div class="stack seating">
      <ul
        class={settings.seats > MAX_LARGE_SEATS ? "seats" : "seats few"}
        aria-label={say("lobby.seats")}
        {...SCROLLS}
      >
        {players
          .toSorted((a, b) => (a.team ?? 0) - (b.team ?? 0) || a.seat - b.seat)
          .map((player) => (
            <Seat key={player.id} {...inside} player={player} />
          ))}
        {[...reserved.map(({ name }) => say("lobby.reservedForName", { name })), ...vacancies].map(
          (text, i) => (
            <li key={i} class="seat vacant">
              {text}
            </li>
          ),
        )}
      </ul>
      <AddBots session={inside.session} />
    </div>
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
