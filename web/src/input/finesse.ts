// Finesse: the share of pieces that were placed with the fewest key presses. It is left out of the first load.
import { fits, slide } from "../engine/board";
import { turned } from "../engine/kicks";
import { cellsOf, moved } from "../engine/piece";
import type { Round } from "../engine/round";
import { spawn } from "../engine/spawn";
import { type Action, blankBoard, type Lock, type Piece, type Ruleset } from "../engine/state";
import type { Placement } from "./handling";

/** Of the pieces that were judged, how many took the fewest presses. */
export interface Finesse {
  clean: number;
  judged: number;
}

/** Two rotations of a piece can cover the same cells. */
export const footprint = (piece: Piece) => cellsOf(piece).map(String).sort().join(" ");

export type Press = Exclude<Action, "soft" | "sonic" | "hard" | "hold">;

/**
 * The fewest moves, slides and turns after which a hard drop makes a lock on a stack. There is no answer for
 * one that needs a soft drop: a spin, or a place under a roof.
 */
export function shortestWay(ruleset: Ruleset, cells: Uint8Array, lock: Lock): Press[] | undefined {
  if (lock.spin !== "none") return;
  const { rules } = ruleset;
  // The piece did enter, so if it had no room then a clutch lifted it.
  const game = { ...blankBoard(true), cells, last: { ...lock, cleared: 1 } };
  spawn(game, rules, lock.piece.kind);
  const goal = footprint(lock.piece);
  const reached = new Set<string>();
  const queue = game.piece ? [{ piece: game.piece, way: [] as Press[] }] : [];
  for (const { piece, way } of queue) {
    if (footprint(slide(game, rules, piece, 0, -1)) === goal) return way;
    const steps: [Press, Piece | undefined][] = [
      ["left", moved(piece, -1, 0)],
      ["right", moved(piece, 1, 0)],
      ["left_wall", slide(game, rules, piece, -1, 0)],
      ["right_wall", slide(game, rules, piece, 1, 0)],
      ["cw", turned(game, ruleset, piece, "cw")?.piece],
      ["ccw", turned(game, ruleset, piece, "ccw")?.piece],
      ["flip", turned(game, ruleset, piece, "flip")?.piece],
    ];
    for (const [press, next] of steps) {
      const name = `${next?.rot} ${next?.x} ${next?.y}`;
      if (!next || reached.has(name) || !fits(game, rules, next)) continue;
      reached.add(name);
      queue.push({ piece: next, way: [...way, press] });
    }
  }
}

/** By piece: whether it was clean, or undefined if it was not judged. */
type Verdicts = (boolean | undefined)[];

// A server's round outlasts its socket, and counts towards its match.
const byId = new Map<string, Verdicts>();
const local = new WeakMap<Round, Verdicts>();

function tally(verdicts: Verdicts): Finesse {
  return {
    clean: verdicts.filter(Boolean).length,
    judged: verdicts.filter((verdict) => verdict !== undefined).length,
  };
}

/** Judges a piece, and returns the round's finesse so far. A piece that is played again replaces all from it on. */
export function judge(round: Round, { index, cells, lock, presses }: Placement): Finesse {
  const verdicts = (round.id ? byId.get(round.id) : local.get(round)) ?? [];
  if (round.id) byId.set(round.id, verdicts);
  else local.set(round, verdicts);
  const fewest = shortestWay(round, cells, lock)?.length;
  verdicts.length = index;
  verdicts.push(fewest === undefined ? undefined : presses <= fewest);
  return tally(verdicts);
}

/** The totals of some rounds, as far as they were played on this page. */
export const finesseOf = (rounds: readonly string[]) => tally(rounds.flatMap((id) => byId.get(id) ?? []));
