// A knockout as a sentence, in the order of the present language.
import { computed } from "@preact/signals";
import { rich } from "../lang/say";
import type { Knockout } from "./story";

/** Words, or the place of a name. */
type Part = string | { who: "by" | "victim" };

const [by, victim] = [{ who: "by" }, { who: "victim" }];

function sentenceOf(message: unknown) {
  const parts = (message as Part[]).map((part) => (typeof part === "string" ? part.trim() : part));
  return { parts: parts.filter(Boolean), words: parts.filter((part) => typeof part === "string").join("") };
}

/** They are taken apart once for each language, and not in each frame. */
const sentences = computed(() => ({
  terse: sentenceOf(rich("stage.feedKnockedOut", { by, victim })),
  plain: sentenceOf(rich("stage.plain.feedKnockedOut", { by, victim })),
  alone: sentenceOf(rich("stage.feedOut", { victim })),
}));

/** The parts of a knockout's sentence, and its words without the names. */
export function sentenceFor(knockout: Knockout, terse: boolean) {
  return sentences.value[knockout.by ? (terse ? "terse" : "plain") : "alone"];
}
