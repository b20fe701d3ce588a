import { rich, say } from "../../lang/say";
import type { Result } from "../../net/wire";
import type { Inside } from "../room/Bar";
import { Countdown } from "../room/Countdown";
import { toneOf, verdict } from "../room/situation";
import { showsFigures } from "./figures";
import { Absence } from "./Notes";
import { Score } from "./Score";
import { Standings } from "./Standings";
import { target } from "./Tally";
import { Verdict } from "./Verdict";

interface Props extends Inside {
  /** Null for somebody who came during the break. */
  result: Result | null;
}

/** How a round ended, and when the next one starts. */
export function RoundResult({ result, ...inside }: Props) {
  const { session, room } = inside;
  const me = session.welcome.value?.id;
  const { first_to, win_by_two } = room.settings;
  const standings = (!result?.void && result?.standings) || [];
  const winners = standings.filter(({ seat }) => result?.winners.includes(seat));
  return (
    <Verdict
      brief
      title={result ? verdict(result, me) : say("game.betweenRounds")}
      tone={toneOf(winners, standings, me)}
      onward={
        <>
          <Absence {...inside} />
          <p class="next-round">
            <span>{target(room.settings)}</span>{" "}
            {room.starts_at && (
              <span>
                {rich("game.nextRoundInSeconds", {
                  seconds: <Countdown session={session} clock={room.starts_at} />,
                })}
              </span>
            )}
          </p>
        </>
      }
    >
      {(first_to > 1 || win_by_two) && <Score players={room.players} me={me} />}
      {showsFigures() && standings.length > 0 && <Standings standings={standings} me={me} />}
    </Verdict>
  );
}
