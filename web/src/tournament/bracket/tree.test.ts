import { expect, test } from "vitest";
import type { BracketPart, Side, Tournament } from "../../net/wire";
import { merge } from "../data/known";
import { sideName } from "../wording";
import { cuts, liveCut, type Tree, treesOf } from "./tree";

const NOBODY = { empty: true };
const seat = (entrant: string) => ({ entrant });
const winner = (match: number, more = {}) => ({ winner_of: `m${match}`, ...more });
const loser = (match: number, more = {}) => ({ loser_of: `m${match}`, ...more });

/** Each stage is its part and the sides of its matches. The first `decided` stages are over. */
function draw(format: string, plan: [BracketPart, Side[][]][], decided = 0) {
  let [ids, numbers] = [0, 0];
  const stages = plan.map(([part], i) => ({ id: `s${i}`, part }));
  const matches = plan.flatMap(([, pairs], i) =>
    pairs.map((sides) => ({
      id: `m${++ids}`,
      number: sides.some(({ empty }) => empty) ? undefined : ++numbers,
      stage: `s${i}`,
      state: i < decided ? "over" : "waiting",
      entrants: [],
      sides,
    })),
  );
  return merge(undefined, { format, stages, matches } as unknown as Tournament);
}

const places = ({ nodes }: Tree) => nodes.map(({ match, column, row }) => `${match.id} at ${column},${row}`);

const three = () =>
  draw("double_elimination", [
    [
      "main",
      [
        [seat("a"), NOBODY],
        [seat("b"), seat("c")],
      ],
    ],
    ["losers", [[loser(1, NOBODY), loser(2)]]],
    ["main", [[winner(1, seat("a")), winner(2)]]],
    ["losers", [[loser(4), winner(3)]]],
    ["final", [[winner(4), winner(5)]]],
    ["final", [[loser(6), winner(6)]]],
  ]);

/** A single elimination of 256. */
function large(decided: number) {
  const plan: [BracketPart, Side[][]][] = [
    ["main", Array.from({ length: 128 }, () => [seat("a"), seat("b")])],
  ];
  for (let width = 64, fed = 0; width >= 1; width /= 2) {
    plan.push(["main", Array.from({ length: width }, () => [winner(++fed), winner(++fed)])]);
  }
  return draw("single_elimination", plan, decided);
}

test("byes take no room, and the finals follow the winners' bracket", () => {
  expect(treesOf(three()).map(places)).toEqual([
    ["m2 at 0,0", "m4 at 1,0", "m6 at 2,0", "m7 at 3,0"],
    ["m5 at 0,0"],
  ]);
});

test("a side is named after the match behind its bye", () => {
  const t = three();
  expect(t.matchById.get("m5")?.sides.map((side) => sideName(t, side))).toEqual(["Loser of 2", "Loser of 1"]);
});

test("a reset that was not needed goes, with its column", () => {
  const t = three();
  Object.assign(t.matchById.get("m7") ?? {}, { state: "over", decision: "bye" });
  expect(treesOf(t)[0]?.stages.map(({ id }) => id)).toEqual(["s0", "s2", "s4"]);
});

test("at 256 entrants each match lies between its feeders, and clear of its neighbours", () => {
  const [tree] = treesOf(large(0));
  expect([tree.rows, tree.nodes.length]).toEqual([128, 255]);
  tree.nodes.forEach(({ column, row, feeders }, i) => {
    if (column > 0) expect(row).toBe((feeders[0].row + feeders[1].row) / 2);
    const above = tree.nodes[i - 1];
    if (above?.column === column) expect(row - above.row).toBeGreaterThanOrEqual(1);
  });
});

test("wide rounds are cut away once they are over, down to the last 16", () => {
  expect(cuts(large(0))).toEqual([128, 64, 32, 16, 8, 4]);
  expect([0, 2, 8].map((decided) => liveCut(large(decided)))).toEqual([128, 32, 8]);
  const [tree] = treesOf(large(8), 8);
  expect([tree.rows, tree.stages.length]).toEqual([8, 4]);
});
