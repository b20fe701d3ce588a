import type { ComponentChildren } from "preact";
import { useLayoutEffect, useRef, useState } from "preact/hooks";
import type { View } from "../draw/view";
import type { Round } from "../engine/round";
import type { Placement } from "../input/handling";
import type { Entrant } from "../net/wire";
import { runLoop } from "./loop";
import type { Summary } from "./narration";
import "./stage.css";
import { say } from "../lang/say";

export type { View };

export interface StageProps {
  round: Round;
  view?: View;
  /** Round-trip times in milliseconds, by seat; 0 for none. */
  pings?: readonly number[];
  /** The room's players, whose wins follow a result or a referee's ruling sooner than the round's. */
  seated?: readonly Entrant[];
  /** Whether keys, touch and gamepads play the own seat. */
  playable?: boolean;
  /** A piece that was played here has locked. */
  onPlaced?: (placement: Placement) => void;
  /** What to lay over the field of a board that is drawn large. */
  marks?: (seat: number) => ComponentChildren;
  /** A click on a board. */
  onPick?: (seat: number) => void;
  /** The other seats that are drawn large, most important first, whenever they change. */
  onFocus?: (seats: number[]) => void;
}

/** Draws a round, and describes it in words. It fills its parent, and its frames do not go through Preact. */
export function Stage({
  round,
  view = { kind: "player" },
  pings = [],
  playable = false,
  ...rest
}: StageProps) {
  const canvas = useRef<HTMLCanvasElement>(null);
  const crowd = useRef<HTMLCanvasElement>(null);
  const [summaries, onSummaries] = useState<Summary[]>([]);
  // The count makes a new node of each announcement, so that a repeated one is read again.
  const [said, setSaid] = useState({ count: 0, text: "" });
  const onAnnouncement = (text: string) => setSaid(({ count }) => ({ count: count + 1, text }));
  const current = { view, pings, playable, onSummaries, onAnnouncement, ...rest };
  const cues = useRef(current);
  cues.current = current;

  useLayoutEffect(() => {
    if (canvas.current && crowd.current)
      return runLoop(round, canvas.current, crowd.current, () => cues.current);
  }, [round]);

  return (
    <div class="stage" data-view={view.kind}>
      <div class="stage-surface">
        <canvas ref={canvas} />
        <canvas ref={crowd} class="stage-crowd" />
      </div>
      <ul class="stage-boards" aria-label={say("stage.boards")}>
        {summaries.map(({ seat, text, field }) => (
          <li
            key={seat}
            data-seat={seat}
            data-own={seat === round.seat ? "" : undefined}
            data-columns={round.rules.width}
            style={{
              left: `${field.x}px`,
              top: `${field.y}px`,
              width: `${field.w}px`,
              height: `${field.h}px`,
            }}
          >
            <span class="sr-only">{text}</span>
            {rest.marks?.(seat)}
          </li>
        ))}
      </ul>
      <p class="sr-only" aria-live="polite">
        <span key={said.count}>{said.text}</span>
      </p>
    </div>
  );
}
