import { expect, test } from "vitest";
import type { Tournament } from "../../net/wire";
import { merge } from "./known";

const answer = (fields: object) =>
  ({ entrants: null, standings: null, stages: [], matches: [], ...fields }) as unknown as Tournament;
const match = (id: string, state = "waiting") => ({ id, state });

const first = merge(
  undefined,
  answer({
    revision: 5,
    starts_at: "2027-03-05T19:00:00Z",
    entrants: [{ id: "e1", name: "Ann" }],
    standings: [{ entrant: "e1", place: 1 }],
    matches: [match("m1"), match("m2")],
  }),
);

test("changed matches keep their places, new ones come last, and the rest stays", () => {
  const next = merge(first, answer({ revision: 6, since: 5, matches: [match("m3"), match("m1", "over")] }));
  expect(next.matches).toEqual([match("m1", "over"), match("m2"), match("m3")]);
  expect(next.matchById.get("m1")?.state).toBe("over");
  expect(next.entrants).toBe(first.entrants);
  expect(next.standings).toBe(first.standings);
  expect(first.matches).toEqual([match("m1"), match("m2")]);
});

test("an answer may reach further back than was asked", () => {
  const entrants = [{ id: "e1", name: "Anna" }];
  const next = merge(first, answer({ revision: 7, since: 2, entrants, matches: [match("m2")] }));
  expect(next.matches).toEqual(first.matches);
  expect(next.entrantById.get("e1")?.name).toBe("Anna");
});

test("an empty list is news, and so is a term that is gone", () => {
  const next = merge(first, answer({ revision: 6, since: 5, entrants: [] }));
  expect(next.entrants).toEqual([]);
  expect(next.starts_at).toBeUndefined();
});

test("a whole answer replaces everything", () => {
  const next = merge(first, answer({ revision: 6, entrants: [], standings: [], matches: [match("m2")] }));
  expect(next.matches).toEqual([match("m2")]);
});

test("an answer that is no newer changes nothing", () => {
  expect(merge(first, answer({ revision: 5, since: 5 }))).toBe(first);
  expect(merge(first, answer({ revision: 4, entrants: [] }))).toBe(first);
});
