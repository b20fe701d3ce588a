import { useEffect, useLayoutEffect, useState } from "preact/hooks";
import { rich, say } from "../../lang/say";
import type { socketUrl } from "../../net/api";
import type { Failure } from "../../net/failure";
import type { Join } from "../../net/wire";
import { MatchResult } from "../../screens/game/MatchResult";
import { keepToken } from "../../screens/identity";
import type { Inside } from "../../screens/room/Bar";
import { Failed } from "../../screens/room/Failed";
import { Room } from "../../screens/room/Room";
import { useSession } from "../../screens/room/useSession";
import type { Known } from "../data/known";
import { backToBracket } from "./back";

const RETURN_SECONDS = 10;

/** After these the bracket knows what comes next. */
const ENDINGS: Failure["code"][] = ["room_closed", "room_not_found", "wrong_key", "kicked"];

export interface Admission {
  room: Parameters<typeof socketUrl>[0];
  join: Join;
}

/** A match's result, which makes way for the bracket by itself. A referee may have more to do, and stays. */
function Ending(inside: Inside) {
  const [seconds, setSeconds] = useState(RETURN_SECONDS);
  const stays = inside.you.host;
  useEffect(() => {
    if (stays) return;
    if (seconds === 0) return inside.onLeave();
    const timer = setTimeout(() => setSeconds(seconds - 1), 1000);
    return () => clearTimeout(timer);
  }, [seconds, stays]);
  return (
    <MatchResult
      {...inside}
      next={() => (
        <div class="ready">
          {!stays && (
            <p class="hint">
              {rich("tournament.goingBackInSeconds", { seconds: <b role="timer">{seconds}</b> })}
            </p>
          )}
          <button type="button" class="primary large" onClick={inside.onLeave}>
            {say("tournament.backToBracket")}
          </button>
        </div>
      )}
    />
  );
}

/** A match's room, from the inside. */
export function Stay({
  t,
  title,
  room,
  join,
  onDecided,
}: Admission & { t: Known; title?: string; onDecided(decided: boolean): void }) {
  const session = useSession(room, join);
  const welcome = session.welcome.value;
  const failure = session.failure.value;
  const decided = !!session.room.value?.decided;
  const ended = failure && ENDINGS.includes(failure.code);

  useLayoutEffect(() => {
    if (welcome && join.seat_key) keepToken(join.token, welcome.token);
  }, [welcome]);
  useLayoutEffect(() => void onDecided(decided), [decided]);
  useLayoutEffect(() => {
    if (ended) backToBracket(t, failure.message);
  }, [ended]);

  function leave() {
    session.send({ type: "leave" });
    backToBracket(t);
  }

  if (failure) return ended ? null : <Failed failure={failure} />;
  return (
    <Room
      session={session}
      code={"code" in room ? room.code : undefined}
      title={title}
      onLeave={leave}
      ending={(inside) => <Ending {...inside} />}
    />
  );
}
