import type { View } from "../draw/view";
import type { Round } from "../engine/round";

export type { View };

export interface StageProps {
  round: Round;
  view?: View;
  /** Round-trip times in milliseconds, by seat; 0 for none. */
  pings?: readonly number[];
  /** Whether keys, touch and gamepads play the own seat. */
  playable?: boolean;
  /** A click on a board. */
  onPick?: (seat: number) => void;
  /** The other seats that are drawn large, most important first, whenever they change. */
  onFocus?: (seats: number[]) => void;
}

/** Draws a round. It fills its parent. */
export function Stage(_props: StageProps) {
  return <canvas />;
}
