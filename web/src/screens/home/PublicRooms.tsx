import { useEffect, useState } from "preact/hooks";
import { listRooms } from "../../net/api";
import type { Listing } from "../../net/wire";
import { Icon } from "../../ui/Icon";
import { capitalize } from "../format";
import { goToRoom } from "../room/arrival";

const REFRESH_MS = 3000;

/** The public rooms, kept fresh while the page is in view; or why there is no list. */
function useRooms(): Listing[] | string {
  const [rooms, setRooms] = useState<Listing[] | string>("Looking for rooms…");
  useEffect(() => {
    const refresh = () => document.hidden || listRooms().then(setRooms, (error) => setRooms(error.message));
    const timer = setInterval(refresh, REFRESH_MS);
    refresh();
    return () => clearInterval(timer);
  }, []);
  return rooms.length > 0 ? rooms : "None are open. Create a public room, and it shows here.";
}

function Entry({ room }: { room: Listing }) {
  const open = room.phase === "lobby" && room.players < room.seats;
  return (
    <li>
      <button type="button" onClick={() => goToRoom(room.code)}>
        <span class="grow">
          <bdi class="clip">{room.title || room.host || room.code}</bdi>
          <span class="hint">
            {capitalize(room.mode === "match" ? room.preset : room.mode)} · {room.players}/{room.seats}
            {room.phase !== "lobby" && " · in play"}
          </span>
        </span>
        {room.has_password && <Icon name="lock" label="Needs a password" />}
        <span class="tag">{open ? "Join" : "Watch"}</span>
      </button>
    </li>
  );
}

export function PublicRooms() {
  const rooms = useRooms();
  return (
    <section class="card public-rooms" aria-label="Public rooms">
      <h2>Public rooms</h2>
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
