// Turns keys into text in the present language. A component that calls these is drawn again when that changes.
import { signal } from "@preact/signals";
import type { ComponentChildren } from "preact";
import type { Key } from "./areas";

export type { Key };

type Kind = "number" | "tag" | "select" | "cardinal" | "ordinal";
type Placeholder = [name: string, kind?: Kind, branches?: Record<string, Message>];

/** An ICU message, as words/catalogue.mjs compiles it. */
export type Message = string | (string | Placeholder)[];

/** By key, which the build has made a number. */
export type Messages = Record<string | number, Message>;

function tongueOf(tag: string, messages: Messages) {
  const number = new Intl.NumberFormat(tag);
  const mark = (type: string) =>
    number.formatToParts(12345.6).find((part) => part.type === type)?.value ?? "";
  return {
    tag,
    messages,
    number,
    decimalMark: mark("decimal"),
    groupMark: mark("group"),
    cardinal: new Intl.PluralRules(tag),
    ordinal: new Intl.PluralRules(tag, { type: "ordinal" }),
  };
}

const current = signal(tongueOf("en", {}));

/** The present language: its tag, and how it writes numbers. */
export const tongue = () => current.value;

export function speak(tag: string, messages: Messages): void {
  current.value = tongueOf(tag, messages);
}

function fill(message: Message, values: Record<string, unknown>): unknown[] {
  if (typeof message === "string") return [message];
  return message.flatMap((part) => (typeof part === "string" ? part : fillPlaceholder(part, values)));
}

function fillPlaceholder([name, kind, branches = {}]: Placeholder, values: Record<string, unknown>): unknown {
  const value = values[name];
  const branch = (chosen: string) => fill(branches[chosen] ?? branches.other ?? "", values);
  if (!kind) return typeof value === "number" ? `${value}`.replace(".", tongue().decimalMark) : value;
  if (kind === "number") return tongue().number.format(Number(value));
  if (kind === "select") return branch(`${value}`);
  if (kind === "tag") return (value as (inner: unknown) => unknown)(branch("other"));
  return branch(`=${value}` in branches ? `=${value}` : tongue()[kind].select(Number(value)));
}

const messageOf = (key: Key) => tongue().messages[key] ?? `missing text ${key}`;

/** Never call it as a module loads: the words are not there yet, and the language can change. */
export function say(key: Key, values: Record<string, string | number | boolean | undefined> = {}): string {
  const message = messageOf(key);
  return typeof message === "string" ? message : fill(message, values).join("");
}

/** For a family that has words for only some of its members. */
export const sayIfAny = (key: string, values?: Parameters<typeof say>[1]) =>
  key in tongue().messages ? say(key as Key, values) : undefined;

type RichValue = ComponentChildren | ((inner: ComponentChildren) => ComponentChildren);

/** A sentence with elements in it. One fills a `{name}`, and a function wraps what is in a `<name>…</name>`. */
export const rich = (key: Key, values: Record<string, RichValue>) =>
  fill(messageOf(key), values) as ComponentChildren;
