import { expect, test } from "vitest";
import { scaleOf } from "../src/host/settings/scale";
import { sayIfAny } from "../src/lang/say";
import { runServer } from "./server";

const server = runServer();

test("every setting of the server has its words", async () => {
  const { schema } = await (await fetch(`http://127.0.0.1:${server.port}/api/v1/settings`)).json();
  const keys = schema.flatMap(({ name, group, choices = [] }) => {
    const family = ["mode", "preset"].includes(name) ? "common" : "rules.choice";
    return [`rules.label.${name}`, `rules.group.${group}`, ...choices.map((c) => `${family}.${name}.${c}`)];
  });
  expect(keys).toContain("rules.choice.kicks.srs+");
  expect(keys.filter((key) => !sayIfAny(key))).toEqual([]);
  expect(schema.filter((setting) => setting.unit && !scaleOf(setting).unit)).toEqual([]);
});
