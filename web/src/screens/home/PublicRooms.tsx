import { useEffect, useState } from "preact/hooks";
import { say } from "../../lang/say";
import { listRooms } from "../../net/api";
import type { Listing } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { goToRoom } from "../room/arrival";

const REFRESH_MS = 3000;

/** The public rooms, kept fresh while the page is in view; or why there is no list. */
function useRooms(): Listing[] | string {
  const [rooms, setRooms] = useState<Listing[] | string>();
  useEffect(() => {
    const refresh = () => document.hidden || listRooms().then(setRooms, (error) => setRooms(error.message));
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);
  if (!rooms) return say("home.lookingForRooms");
  return rooms.length > 0 ? rooms : say("home.noneAreOpenCreate");
}

function Entry({ room }: { room: Listing }) {
  const open = room.phase === "lobby" && room.players < room.seats;
  return (
    <li>
      <button type="button" onClick={() => goToRoom(room.code)}>
        <span class="grow">
          <bdi class="clip">{room.title || room.host || room.code}</bdi>
          <span class="hint">
            {room.mode === "match" ? say(`common.preset.${room.preset}`) : say(`common.mode.${room.mode}`)} ·{" "}
            {room.players}/{room.seats}
            {room.phase !== "lobby" && ` · ${say("home.inPlay")}`}
          </span>
        </span>
        {room.has_password && <Icon name="lock" label={say("home.needsAPassword")} />}
        <span class="tag">{open ? say("common.join") : say("common.watch")}</span>
      </button>
    </li>
  );
}

export function PublicRooms() {
  const rooms = useRooms();
  return (
    <section class="card public-rooms" aria-label={say("home.publicRooms")}>
      <h2>{say("home.publicRooms")}</h2>
      {typeof rooms === "string" ? (
        <p class="hint">{rooms}</p>
      ) : (
        <ul>
          {rooms.map((room) => (
            <Entry key={room.code} room={room} />
          ))}
        </ul>
      )}
    </section>
  );
}
