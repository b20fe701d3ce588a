import { rich, say } from "../../lang/say";
import type { Result } from "../../net/wire";
import type { Inside } from "../room/Bar";
import { Countdown } from "../room/Countdown";
import { verdict } from "../room/situation";
import { Absence } from "./Notes";
import { Overlay } from "./Overlay";
import { Score } from "./Score";
import { Standings } from "./Standings";

interface Props extends Inside {
  /** Null for somebody who came during the break. */
  result: Result | null;
}

/** How a round ended, and when the next one starts. */
export function RoundResult({ result, ...inside }: Props) {
  const { session, room } = inside;
  const me = session.welcome.value?.id;
  const { first_to, win_by_two } = room.settings;
  const standings = result?.void ? undefined : result?.standings;
  const won = standings?.some(({ id, seat }) => id === me && result?.winners.includes(seat));
  return (
    <Overlay title={result ? verdict(result, me) : say("game.betweenRounds")} won={won}>
      {(first_to > 1 || win_by_two) && <Score players={room.players} />}
      {standings && <Standings standings={standings} me={me} />}
      <Absence {...inside} />
      <p class="dim">
        {say("game.firstToSentence", { wins: first_to })}{" "}
        {room.starts_at &&
          rich("game.nextRoundInSeconds", {
            seconds: <Countdown session={session} clock={room.starts_at} />,
          })}
      </p>
    </Overlay>
  );
}
