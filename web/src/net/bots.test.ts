import { expect, onTestFinished, test } from "vitest";
import { speak, tongue } from "../lang/say";
import { renameBots } from "./bots";

test("bots are named in the reader's language, and people are not", () => {
  const before = tongue();
  onTestFinished(() => speak(before.tag, before.messages));
  speak("de", { "common.botName.1": "Kiesel" });
  const message = JSON.stringify({
    round: null,
    players: [{ name: "Pebble 2", bot: 1 }, { name: "Pebble" }],
  });
  expect(JSON.parse(message, renameBots).players.map(({ name }) => name)).toEqual(["Kiesel 2", "Pebble"]);
});
