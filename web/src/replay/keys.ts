import { useLayoutEffect } from "preact/hooks";
import { TICK_RATE } from "../engine/state";
import { isForGame } from "../input/focus";
import { say } from "../lang/say";
import type { Playhead } from "./playhead";

const SKIP_TICKS = 5 * TICK_RATE;

const COMMANDS: Record<string, (playhead: Playhead, seat: number) => void> = {
  Space: (playhead) => playhead.toggle(),
  ArrowLeft: (playhead) => playhead.seek(playhead.tick.value - SKIP_TICKS),
  ArrowRight: (playhead) => playhead.seek(playhead.tick.value + SKIP_TICKS),
  Comma: (playhead, seat) => playhead.stepPiece(seat, -1),
  Period: (playhead, seat) => playhead.stepPiece(seat, 1),
  ArrowDown: (playhead) => playhead.changeSpeed(-1),
  ArrowUp: (playhead) => playhead.changeSpeed(1),
  Home: (playhead) => playhead.seek(0),
  End: (playhead) => playhead.seek(Infinity),
};

export const keyHints = () =>
  [
    [say("common.spaceKey"), say("replay.keyPlay")],
    ["← →", say("replay.keySkip")],
    [", .", say("replay.keyPiece")],
    ["↑ ↓", say("replay.keySpeed")],
  ] as const;

/** Works the playhead by keyboard. A slider that was reached by Tab keeps its arrows, which move a tick. */
export function useKeys(playhead: Playhead, seat: number): void {
  useLayoutEffect(() => {
    const onKey = (event: KeyboardEvent) => {
      const command = COMMANDS[event.code];
      if (!command || !isForGame(event)) return;
      event.preventDefault();
      if (!event.repeat || event.code !== "Space") command(playhead, seat);
    };
    addEventListener("keydown", onKey);
    return () => removeEventListener("keydown", onKey);
  }, [playhead, seat]);
}
