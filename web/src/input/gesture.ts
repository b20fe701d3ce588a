// Reads one finger's path, from touching down to lifting, as controls.
import type { Control } from "../prefs/bindings";

export interface Sample {
  readonly x: number;
  readonly y: number;
  readonly time: number;
}

const TAP_SLOP_PX = 10;
const TAP_MS = 350;
const SWIPE_UP_PX = 48;

/** A flick is judged by the end of the path alone, so that it can finish a drag. */
const FLICK_WINDOW_MS = 90;
const FLICK_PX = 30;
const FLICK_PX_PER_MS = 0.6;

/** The piece follows the finger, unless the cells are too small to hit. */
const MIN_STEP_PX = 18;

export class Gesture {
  private readonly step: number;
  /** The last samples: those in the flick's window, and the one before them. */
  private readonly trail: Sample[];
  private last: Sample;
  private across = 0;
  private down = 0;
  private state: "tap" | "drag" | "spent" = "tap";

  /** `middle` is the x that parts a tap to turn left from a tap to turn right. */
  constructor(
    private readonly start: Sample,
    private readonly middle: number,
    cellPx: number,
  ) {
    this.step = Math.max(cellPx, MIN_STEP_PX);
    this.last = start;
    this.trail = [start];
  }

  move(to: Sample): Control[] {
    const { start, trail } = this;
    if (this.state === "spent") return [];
    trail.push(to);
    while (to.time - (trail[1] ?? to).time >= FLICK_WINDOW_MS) trail.shift();
    if (this.state === "tap" && Math.hypot(to.x - start.x, to.y - start.y) <= TAP_SLOP_PX) return [];
    this.state = "drag";

    // Only the main direction counts, so that a thumb's arc on its way down does not change the column.
    const dx = to.x - this.last.x;
    const dy = to.y - this.last.y;
    this.last = to;
    if (Math.abs(dx) > Math.abs(dy)) {
      this.across += dx;
      this.down = 0;
      const columns = Math.trunc(this.across / this.step);
      this.across -= columns * this.step;
      return Array(Math.abs(columns)).fill(columns < 0 ? "left" : "right");
    }
    this.down += dy;
    if (this.down <= -SWIPE_UP_PX) {
      this.state = "spent";
      return ["hold"];
    }
    const rows = Math.max(Math.trunc(this.down / this.step), 0);
    this.down -= rows * this.step;
    return Array(rows).fill("soft");
  }

  end(at: Sample): Control[] {
    const controls = this.move(at);
    if (this.state === "tap" && at.time - this.start.time <= TAP_MS)
      return [at.x < this.middle ? "ccw" : "cw"];
    return this.state === "drag" && this.isFlick(at) ? [...controls, "hard"] : controls;
  }

  private isFlick(at: Sample): boolean {
    // A finger at rest sends no samples, so a long gap before the window is time spent not moving.
    const [first = at, second = at] = this.trail;
    const from = second.time - first.time > FLICK_WINDOW_MS ? second : first;
    const dy = at.y - from.y;
    return dy >= FLICK_PX && dy > Math.abs(at.x - from.x) && dy >= FLICK_PX_PER_MS * (at.time - from.time);
  }
}
