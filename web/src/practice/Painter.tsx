import { useRef, useState } from "preact/hooks";
import { PALETTES } from "../draw/theme";
import { EMPTY, GARBAGE, type Kind, LETTERS, MAX_WIDTH, type Point } from "../engine/state";
import { say } from "../lang/say";
import { prefs } from "../prefs/prefs";
import type { Sandbox } from "./sandbox";

const STEPS: Record<string, Point> = {
  ArrowLeft: [-1, 0],
  ArrowRight: [1, 0],
  ArrowDown: [0, -1],
  ArrowUp: [0, 1],
};
const clamp = (value: number, size: number) => Math.min(Math.max(Math.floor(value), 0), size - 1);

/** Lies over the field. A stroke that starts on a cell of its own colour erases. */
export function Painter({ sandbox, brush }: { sandbox: Sandbox; brush: Kind }) {
  const { settings, board } = sandbox.position.value;
  const { width, height } = settings;
  const [[x, y], setCursor] = useState<Point>([0, 0]);
  const stroke = useRef<{ kind: Kind; at: Point } | null>(null);

  const begin = (at: Point) => {
    const kind = board.cells[at[1] * MAX_WIDTH + at[0]] === brush ? EMPTY : brush;
    sandbox.paint(...at, kind, false);
    return { kind, at };
  };
  const cellUnder = ({ clientX, clientY, currentTarget }: PointerEvent): Point => {
    const box = (currentTarget as Element).getBoundingClientRect();
    return [
      clamp(((clientX - box.left) / box.width) * width, width),
      clamp(((box.bottom - clientY) / box.height) * height, height),
    ];
  };
  // A quick pointer skips cells, so each on the way is painted.
  const drag = (event: PointerEvent) => {
    const [toX, toY] = cellUnder(event);
    for (let s = stroke.current; s && (s.at[0] !== toX || s.at[1] !== toY); ) {
      s.at = [s.at[0] + Math.sign(toX - s.at[0]), s.at[1] + Math.sign(toY - s.at[1])];
      sandbox.paint(...s.at, s.kind, true);
    }
  };

  return (
    <button
      type="button"
      class="painter"
      aria-label={say("practice.paintCell", { column: x + 1, row: y + 1 })}
      onPointerDown={(event) => {
        event.currentTarget.setPointerCapture(event.pointerId);
        stroke.current = begin(cellUnder(event));
      }}
      onPointerMove={drag}
      onLostPointerCapture={() => {
        stroke.current = null;
      }}
      onClick={({ detail }) => detail === 0 && begin([x, y])}
      onKeyDown={(event) => {
        const step = STEPS[event.code];
        if (!step) return;
        event.preventDefault();
        setCursor([clamp(x + step[0], width), clamp(y + step[1], height)]);
      }}
    >
      <svg viewBox={`0 0 ${width} ${height}`} aria-hidden>
        <rect x={x} y={height - 1 - y} width="1" height="1" />
      </svg>
    </button>
  );
}

const BRUSHES = [GARBAGE, 1, 2, 3, 4, 5, 6, 7, EMPTY];

export function Palette({ brush, onPick }: { brush: Kind; onPick(brush: Kind): void }) {
  const colors = PALETTES[prefs.value.colorBlind ? "colorBlind" : "usual"];
  return (
    <div class="palette" role="radiogroup" aria-label={say("practice.colour")}>
      {BRUSHES.map((kind) => {
        const name =
          kind === GARBAGE ? say("practice.garbage") : kind === EMPTY ? say("practice.erase") : LETTERS[kind];
        return (
          <input
            key={kind}
            type="radio"
            name="brush"
            class={kind === EMPTY ? "eraser" : undefined}
            aria-label={name}
            title={name}
            style={{ color: colors[kind] }}
            checked={kind === brush}
            onChange={() => onPick(kind)}
          />
        );
      })}
    </div>
  );
}
