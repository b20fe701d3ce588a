import { clock } from "../../draw/figures";
import { say } from "../../lang/say";
import { named } from "../../match/wording";
import { getRound } from "../../net/history";
import type { StoredMatch } from "../../net/wire";
import { useAnswer } from "../../ui/useAnswer";
import { sideName, toneOf } from "../room/situation";
import type { PlayedRound } from "../room/useRounds";
import "./round-log.css";

const MAX_SHOWN = 7;

interface Props {
  /** What the socket has told. The stored match adds those from before this page came. */
  told: PlayedRound[];
  match?: StoredMatch;
  me?: string;
  token?: string;
}

function latestRounds({ rounds }: StoredMatch, told: PlayedRound[], token?: string) {
  const numbered = rounds.map((id, i) => ({ id, number: i + 1 })).slice(-MAX_SHOWN);
  const known = (id: string) => told.find(({ result }) => result.round === id)?.result;
  return Promise.all(
    numbered.map(async ({ id, number }) => ({ number, result: known(id) ?? (await getRound(id, token)) })),
  );
}

/** Who took each of a match's last rounds, and in what time. */
export function RoundLog({ told, match, me, token }: Props) {
  const stored = useAnswer(async () => match && latestRounds(match, told, token), [match?.rounds.join()]);
  const rounds = stored.value ?? told.slice(-MAX_SHOWN);
  if (rounds.length === 0) return null;
  return (
    <ol class="round-log" aria-label={say("match.rounds")}>
      {rounds.map(({ number, result: { round, standings, winners, ticks } }) => {
        const won = standings.filter(({ seat }) => winners.includes(seat));
        return (
          <li key={round} data-tone={toneOf(won, standings, me)}>
            <span class="eyebrow">{say("match.roundNumber", { number })}</span>{" "}
            <bdi>{won[0] ? sideName(named(won[0])) : say("room.draw")}</bdi> <small>{clock(ticks)}</small>
          </li>
        );
      })}
    </ol>
  );
}
