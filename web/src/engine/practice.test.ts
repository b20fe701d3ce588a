import { expect, test } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import { stackHeight } from "./board";
import { createPractice } from "./practice";

function practice(changes = {}) {
  const { rules, tables } = plainRuleset(changes);
  return createPractice(rules, tables);
}

test("it deals whole bags, with the previews always full", () => {
  const round = practice();
  const kinds = Array.from({ length: 7 }, () => {
    expect(round.board(0).next.length).toBeGreaterThanOrEqual(5);
    round.act("hard", 0);
    return round.board(0).last.piece.kind;
  });
  expect(kinds.sort()).toEqual([1, 2, 3, 4, 5, 6, 7]);
});

test("it starts afresh when it tops out", () => {
  const round = practice();
  const heights = Array.from({ length: 40 }, () => {
    round.act("hard", 0);
    expect(round.board(0)).toMatchObject({ end: "", piece: expect.any(Object) });
    return stackHeight(round.board(0));
  });
  expect(heights).toContain(0);
});

test("it runs at 60 ticks a second past any goal, but not through a gap in the frames", () => {
  const round = practice({ goal_seconds: 1 });
  for (let time = 5_000; time <= 7_000; time += 8) round.advance(time);
  expect(round.tick).toBe(120);
  round.advance(6_000);
  expect(round.tick).toBe(120);
  round.advance(600_000);
  expect(round.tick).toBe(135);
});
