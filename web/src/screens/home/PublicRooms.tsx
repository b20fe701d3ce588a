import { useEffect, useState } from "preact/hooks";
import { say } from "../../lang/say";
import { listRooms } from "../../net/api";
import { poll } from "../../net/poll";
import type { Listing } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import type { Answer } from "../../ui/useAnswer";
import { isNewcomer } from "../newcomer";
import { goToRoom } from "../room/arrival";

const REFRESH_SECONDS = 4;

/** The public rooms, the standing ones first, kept fresh while the page is in view. */
function useRooms(): Answer<Listing[]> {
  const [rooms, setRooms] = useState<Answer<Listing[]>>({});
  async function refresh() {
    try {
      setRooms({ value: await listRooms() });
      return REFRESH_SECONDS;
    } catch (error) {
      setRooms({ error: error as Error });
      throw error;
    }
  }
  useEffect(() => poll(refresh), []);
  return rooms;
}

function describe({ mode, preset, players, seats, phase, standing }: Listing): string {
  const parts = [
    mode === "match" ? !isNewcomer.value && say(`common.preset.${preset}`) : say(`common.mode.${mode}`),
    say("home.seatsTaken", { players, seats }),
    phase === "lobby" ? standing && say("home.alwaysOpen") : say("home.inPlay"),
  ];
  return parts.filter(Boolean).join(" · ");
}

function Entry({ room }: { room: Listing }) {
  const open = room.phase === "lobby" && room.players < room.seats;
  const name = room.title || room.host || room.code;
  return (
    <li>
      <span class="emblem" data-standing={room.standing}>
        {room.has_password ? (
          <Icon name="lock" label={say("home.needsAPassword")} />
        ) : (
          <Icon name={room.standing ? "flag" : "user"} />
        )}
      </span>
      <div class="grow">
        <p class="who">
          <bdi>{name}</bdi>
        </p>
        <p class="hint">{describe(room)}</p>
      </div>
      <button
        type="button"
        aria-label={open ? say("home.enterRoom", { name }) : say("home.watchRoom", { name })}
        onClick={() => goToRoom(room.code)}
      >
        {open ? say("common.join") : say("common.watch")}
      </button>
    </li>
  );
}

/** It takes no room while there are none. */
export function PublicRooms() {
  const { value: rooms = [], error } = useRooms();
  if (rooms.length === 0 && !error) return null;
  return (
    <section class="public-rooms" aria-label={say("home.publicRooms")}>
      <h2>{say("home.publicRooms")}</h2>
      {error ? (
        <p class="hint">{error.message}</p>
      ) : (
        <ul class="roll">
          {rooms.map((room) => (
            <Entry key={room.code} room={room} />
          ))}
        </ul>
      )}
    </section>
  );
}
