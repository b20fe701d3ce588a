// Numbers, lists and dates, as the present language writes them.
import { matchLanguage } from "./match";
import { tongue } from "./say";

/** "12,345" */
export const grouped = (value: number) => tongue().number.format(value);

/** "1.50". It is cheap enough for every frame, which a formatter is not. */
export const fixed = (value: number, decimals: number) =>
  value.toFixed(decimals).replace(".", tongue().decimalMark);

/** "a, b and c". The English is British, with no comma before the "and". */
export function allOf(items: string[]): string {
  const { tag } = tongue();
  return new Intl.ListFormat(tag === "en" ? "en-GB" : tag).format(items);
}

const commas = () => new Intl.ListFormat(tongue().tag, { style: "narrow" });

/** "a, b, c" */
export const listOf = (items: string[]) => commas().format(items);

/** As `listOf`, with an element made of each item. */
export const richListOf = <T>(items: string[], wrap: (item: string) => T) =>
  commas()
    .formatToParts(items)
    .map(({ type, value }) => (type === "element" ? wrap(value) : value));

/** It follows the browser's region where that speaks the language, since regions order dates differently. */
export function formatDate(time: string, options: Intl.DateTimeFormatOptions): string {
  const { tag } = tongue();
  const regions = globalThis.navigator?.languages ?? [];
  const regional = regions.find((other) => matchLanguage([other], [tag]));
  return new Date(time).toLocaleString(regional ?? tag, options);
}

export const dateOf = (time: string) => formatDate(time, { dateStyle: "medium", timeStyle: "short" });
