import { clock } from "../../draw/figures";
import { TICK_RATE } from "../../engine/state";
import { rich } from "../../lang/say";
import type { Inside } from "./Bar";
import { useSecondsUntil } from "./Countdown";

/** In a tournament: who keeps the other waiting, and how long they have left. */
export function Forfeit({ session, room }: Inside) {
  const seconds = useSecondsUntil(session, room.forfeit_at ?? 0);
  if (!room.forfeit_at) return null;
  const away = room.reserved?.[0] ?? room.players.find(({ connected }) => !connected);
  const late = room.players.find(({ ready }) => !ready);
  const own = !away && late?.id === session.welcome.value?.id;
  const time = <b role="timer">{clock(seconds * TICK_RATE)}</b>;
  return (
    <p class="absence">
      {own
        ? rich("room.youLoseInTime", { time })
        : rich("room.otherLosesIn", { name: <bdi>{(away ?? late)?.name}</bdi>, time, away: !!away })}
    </p>
  );
}
