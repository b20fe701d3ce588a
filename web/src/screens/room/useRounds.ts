import { useRef } from "preact/hooks";
import type { Session } from "../../net/session";
import type { Result } from "../../net/wire";

export interface PlayedRound {
  /** Within the match, from 1. */
  number: number;
  result: Result;
}

/** The rounds of the present match that the socket has told of. Somebody who came late lacks the first. */
export function useRounds(session: Session): PlayedRound[] {
  const rounds = useRef<PlayedRound[]>([]);
  const round = session.round.value;
  const result = session.result.value;
  const standing = rounds.current.filter(
    (earlier) => earlier.result.round !== result?.round && earlier.number < (round?.number ?? 0),
  );
  const ended = round && result?.round === round.id && !result.void;
  rounds.current = ended ? [...standing, { number: round.number, result }] : standing;
  return rounds.current;
}
