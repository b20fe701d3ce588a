import { expect, test } from "vitest";
import { readSettings, settingsLink } from "./sharing";

test("settings survive a link, under a sub-path too", () => {
  const settings = { preset: "casual", kicks: "srs+", hold: true, seats: 8 };
  const link = new URL(settingsLink("https://example.org/blocks", settings));
  expect(link.pathname).toBe("/blocks/");
  expect(readSettings(link.hash)).toEqual(settings);
});

test.each(["", "%", "%7B%22seats%22", "[]", "3", "null", '{"seats":{}}', `{"a":"${"x".repeat(5000)}"}`])(
  "damaged settings are refused (%#)",
  (text) => expect(readSettings(`#settings=${text}`)).toBeNull(),
);
