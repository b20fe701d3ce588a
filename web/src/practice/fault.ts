import type { Ruleset } from "../engine/state";
import { shortestWay } from "../input/finesse";
import type { Placement } from "../input/handling";
import { listOf } from "../lang/intl";
import { say } from "../lang/say";

/** Says how a piece could have been placed with fewer presses, if it could. */
export function faultOf(ruleset: Ruleset, { cells, lock, presses }: Placement): string | undefined {
  const way = shortestWay(ruleset, cells, lock);
  if (!way || presses <= way.length) return;
  const better = listOf(way.map((press) => say(`practice.press.${press}`))) || say("practice.justDropIt");
  return say("practice.fault", { presses, needed: way.length, better });
}
