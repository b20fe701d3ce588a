import type { Ruleset } from "../engine/state";
import { type Press, shortestWay } from "../input/finesse";
import type { Placement } from "../input/handling";

const NAMES: Record<Press, string> = {
  left: "tap left",
  right: "tap right",
  left_wall: "hold left",
  right_wall: "hold right",
  cw: "turn right",
  ccw: "turn left",
  flip: "turn 180°",
};

/** Says how a piece could have been placed with fewer presses, if it could. */
export function faultOf(ruleset: Ruleset, { cells, lock, presses }: Placement): string | undefined {
  const way = shortestWay(ruleset, cells, lock);
  if (!way || presses <= way.length) return;
  const better = way.map((press) => NAMES[press]).join(", ") || "just drop it";
  return `${presses} ${presses === 1 ? "press" : "presses"} for ${way.length}: ${better}.`;
}
