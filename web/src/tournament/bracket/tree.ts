// Lays out an elimination bracket, in columns and rows.

import { say } from "../../lang/say";
import type { BracketPart, TournamentMatch, TournamentStage } from "../../net/wire";
import type { Known } from "../data/known";
import { originOf } from "./origin";

export interface Node {
  match: TournamentMatch;
  column: number;
  /** From 0. A match lies halfway between those that feed it. */
  row: number;
  /** The matches of the same tree whose winners come here. */
  feeders: Node[];
}

export interface Tree {
  title: string;
  stages: TournamentStage[];
  /** In the order of play. */
  nodes: Node[];
  rows: number;
}

/** The most matches in a column that a screen shows whole. */
const COMFORTABLE = 8;

/** Byes are left out, as is a reset that was not needed. */
export const isContest = ({ number, state, entrants, decision }: TournamentMatch) =>
  !!number && !(state === "over" && decision === "bye" && entrants.length < 2);

function widths(t: Known): Map<string, number> {
  const counts = new Map<string, number>();
  for (const { stage } of t.matches) counts.set(stage, (counts.get(stage) ?? 0) + 1);
  return counts;
}

/** The widths that the bracket can be cut to, widest first. The first leaves it whole. */
export const cuts = (t: Known) =>
  [...new Set(widths(t).values())].filter((width) => width >= COMFORTABLE / 2).sort((a, b) => b - a);

/** The cut that leaves out the wide rounds which are over. */
export function liveCut(t: Known): number {
  const width = widths(t);
  const open = t.matches.filter(({ state }) => state !== "over");
  return Math.max(COMFORTABLE, ...open.map(({ stage }) => width.get(stage) ?? 0));
}

function layOut(t: Known, title: string, candidates: TournamentStage[]): Tree {
  const contests = t.matches.filter(isContest);
  const stages = candidates.filter(({ id }) => contests.some(({ stage }) => stage === id));
  const nodes = new Map<TournamentMatch | undefined, Node>();
  for (const match of contests) {
    const column = stages.findIndex(({ id }) => id === match.stage);
    if (column < 0) continue;
    const origins = match.sides.map((side) => originOf(t, side));
    const feeders = origins.flatMap((origin) => (origin?.loser ? [] : (nodes.get(origin?.match) ?? [])));
    nodes.set(match, { match, column, row: 0, feeders });
  }

  let rows = 0;
  const place = (node: Node): number => {
    const above = node.feeders.map(place);
    node.row = above.length ? above.reduce((sum, row) => sum + row) / above.length : rows++;
    return node.row;
  };
  const all = [...nodes.values()];
  const fed = new Set(all.flatMap(({ feeders }) => feeders));
  for (const node of all) if (!fed.has(node)) place(node);
  return { title, stages, nodes: all, rows };
}

/** The trees of a bracket, without the rounds of more than `cut` matches. */
export function treesOf(t: Known, cut = Infinity): Tree[] {
  const width = widths(t);
  const tree = (title: string, ...parts: BracketPart[]) =>
    layOut(
      t,
      title,
      t.stages.filter(({ id, part }) => parts.includes(part) && (width.get(id) ?? 0) <= cut),
    );
  const trees =
    t.format === "double_elimination"
      ? [
          tree(say("tournament.winnersBracket"), "main", "final"),
          tree(say("tournament.losersBracket"), "losers"),
        ]
      : [tree(say("tournament.bracket"), "main"), tree(say("tournament.thirdPlace"), "third")];
  return trees.filter(({ rows }) => rows > 0);
}
