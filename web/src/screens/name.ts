import { say } from "../lang/say";
import { MAX_NAME_LENGTH } from "./lengths";
import { remembered } from "./remembered";

/** The lists are words with spaces between, as many as a language likes. */
function pick(list: string) {
  const words = list.split(" ");
  return words[Math.floor(Math.random() * words.length)];
}

export const randomName = () =>
  say("common.randomName", {
    adjective: pick(say("common.randomAdjectives")),
    animal: pick(say("common.randomAnimals")),
  }).slice(0, MAX_NAME_LENGTH);

/** The name in the home page's field. It may be blank while it is being edited. */
export const playerName = remembered("name", "");
