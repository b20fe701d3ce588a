// Fetches the words of the language that the settings or the browser ask for.
import { computed } from "@preact/signals";
import { prefs } from "../prefs/prefs";
import { matchLanguage } from "./match";
import { type Message, type Messages, speak, tongue } from "./say";

/** The build defines it. */
declare const WORDS: { hash: string; names: Record<string, string> };

/** What each language calls itself, by its tag. */
export const LANGUAGES = WORDS.names;

export const wantedLanguage = computed(
  () => matchLanguage([prefs.value.language, ...navigator.languages], Object.keys(LANGUAGES)) ?? "en",
);

type Pack = "first" | "later";

const needed = new Set<Pack>(["first"]);
const fetched = new Map<string, Promise<Messages>>();

async function download(name: string): Promise<Messages> {
  const response = await fetch(`assets/words-${name}-${WORDS.hash}.json`);
  const { from, messages }: { from: number; messages: Message[] } = await response.json();
  return Object.fromEntries(messages.map((message, i) => [from + i, message]));
}

function fetchPack(tag: string, pack: Pack): Promise<Messages> {
  const name = `${tag}-${pack}`;
  const messages = fetched.get(name) ?? download(name);
  fetched.set(name, messages);
  messages.catch(() => fetched.delete(name));
  return messages;
}

/** Goes over to a language once all that the page needs of it has come, unless another is wanted by then. */
export async function loadLanguage(tag: string): Promise<void> {
  const packs = await Promise.all([...needed].map((pack) => fetchPack(tag, pack)));
  if (tag !== wantedLanguage.peek()) return loadLanguage(wantedLanguage.peek());
  if (packs.length < needed.size) return loadLanguage(tag);
  speak(tag, Object.assign({}, ...packs));
  document.documentElement.lang = tag;
}

/** Adds the words of the screens that load lazily. */
export async function loadLaterWords(): Promise<void> {
  needed.add("later");
  const { tag, messages } = tongue();
  Object.assign(messages, await fetchPack(tag, "later"));
}
