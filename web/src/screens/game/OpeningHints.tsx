import { KeyHints } from "../../input/KeyHints";
import type { LiveRound } from "../../net/live";
import { usePolled } from "../room/usePolled";

const SHOWN_FOR_PIECES = 5;

/** The controls, for a match's first few pieces: whoever starts from the home page has seen no lobby. */
export function OpeningHints({ round }: { round: LiveRound | null }) {
  const shown = usePolled(() => {
    const board = round?.number === 1 && round.seat !== null && round.board(round.seat);
    return !!board && !board.end && board.pieces < SHOWN_FOR_PIECES;
  });
  return shown ? (
    <div class="opening-hints">
      <KeyHints rules={round?.rules} />
    </div>
  ) : null;
}
