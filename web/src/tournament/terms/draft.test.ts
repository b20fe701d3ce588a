import { expect, test } from "vitest";
import type { Settings } from "../../net/wire";
import { draftOf, fieldAtFault, requestOf } from "./draft";

const TERMS = {
  name: "Cup",
  format: "single_elimination",
  size: 16,
  no_show_seconds: 60,
  third_place: true,
  final_first_to: 5,
  starts_at: "2027-03-05T18:00:00.000Z",
} as const;
const draft = draftOf(TERMS, 3);

test("terms come back from the form as they went in", () => {
  expect(requestOf(draft, {} as Settings)).toMatchObject({ ...TERMS, settings: { first_to: 3 } });
});

test("a change of format clears the terms of the one before", () => {
  expect(requestOf({ ...draft, format: "swiss", starts_at: "" }, {} as Settings)).toMatchObject({
    third_place: false,
    final_first_to: 0,
    starts_at: null,
  });
});

test.each([
  ["name", "name"],
  ["starts_at", "starts_at"],
  ["entrants", "format"],
  ["seats", undefined],
  [undefined, undefined],
])("a refusal of %s is shown beside %s", (field, beside) => {
  expect(fieldAtFault(field, draft)).toBe(beside);
});
