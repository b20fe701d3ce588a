import { useEffect, useState } from "preact/hooks";
import { clock } from "../draw/figures";
import type { Round } from "../engine/round";
import { say } from "../lang/say";
import { useAnswer } from "../ui/useAnswer";
import { Difference } from "./Difference";
import { type Run, splitsToBeat } from "./runs";
import { SPLIT_LINES } from "./times";

interface Pace {
  started: boolean;
  split?: { index: number; ticks: number };
}

/** Looks at the predicted board in each frame, so a split is good to a frame. */
function usePace(live: Round): Pace {
  const [pace, setPace] = useState<Pace>({ started: false });
  useEffect(() => {
    let seen: number | undefined;
    let frame = 0;
    const look = () => {
      frame = requestAnimationFrame(look);
      const board = live.board(live.seat ?? 0);
      if (!board || board.lines === seen) return;
      const passed = Math.floor(board.lines / SPLIT_LINES);
      // A page that was opened in mid-run has not seen when the lines before fell.
      const split = seen !== undefined && passed > Math.floor(seen / SPLIT_LINES);
      const change = {
        started: board.lines > 0,
        ...(split && { split: { index: passed - 1, ticks: board.tick } }),
      };
      seen = board.lines;
      setPace((before) => ({ ...before, ...change }));
    };
    look();
    return () => cancelAnimationFrame(frame);
  }, [live]);
  return pace;
}

/** A running sprint's latest split. Give it the round as its key. */
export function LiveSplit({ live, ...run }: Run & { live: Round }) {
  const { started, split } = usePace(live);
  // Most restarts come before the first line, and ask the server for nothing.
  const best = useAnswer(async () => (started ? splitsToBeat(run) : []), [started]).value;
  return (
    <div class="live-split" role="status" aria-label={say("game.split")}>
      {split && (
        <p key={split.index}>
          <span class="hint">{say("common.lineCount", { count: (split.index + 1) * SPLIT_LINES })}</span>{" "}
          <b>{clock(split.ticks, 1)}</b>{" "}
          <Difference ticks={split.ticks} best={best?.[split.index]} decimals={1} wordy />
        </p>
      )}
    </div>
  );
}
