import { expect, test } from "vitest";
import { dateOf } from "../lang/intl";
import { failureOf } from "./failure";

const until = "2027-03-05T18:00:00Z";

test("an error is worded by its reason, with its values", () => {
  const error = { code: "muted", message: "ignored", reason: "muted_until", params: { until } } as const;
  expect(failureOf(error).message).toBe(`A moderator has muted you until ${dateOf(until)}.`);
});

test("a reason that the catalogue lacks keeps the server's English", () => {
  const error = { code: "not_now", message: "Not yet.", reason: "new", params: { field: "size" } } as const;
  expect(failureOf(error)).toEqual({
    code: "not_now",
    reason: "new",
    at: { field: "size", fault: "Not yet." },
    message: "Not yet.",
  });
});
