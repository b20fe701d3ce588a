import { useState } from "preact/hooks";
import { say } from "../lang/say";
import type { Session } from "../net/session";
import { Icon } from "../ui/Icon";

const LEVELS = [1, 2, 3, 4, 5];

/** Lets the host seat bots, while the lobby has a free seat. */
export function AddBots({ session }: { session: Session }) {
  const [level, setLevel] = useState(2);
  const room = session.room.value;
  if (!session.you.value?.host || room?.phase !== "lobby") return null;
  const free = room.settings.seats - room.players.length - (room.reserved?.length ?? 0);
  if (free < 1) return null;
  const add = (count: number) => () => session.send({ type: "add_bot", level, count });
  return (
    <div class="row">
      <button type="button" onClick={add(1)}>
        <Icon name="bot" />
        {say("host.addABot")}
      </button>
      <select
        aria-label={say("common.botLevel")}
        value={level}
        onChange={(event) => setLevel(+event.currentTarget.value)}
      >
        {LEVELS.map((n) => (
          <option key={n} value={n}>
            {say("host.levelNumber", { number: n })}
          </option>
        ))}
      </select>
      {free > 1 && (
        <button type="button" class="quiet" onClick={add(free)}>
          {say("host.fillAllFreeSeats", { free })}
        </button>
      )}
    </div>
  );
}
