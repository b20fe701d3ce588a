// Finds keys in source text. One is written whole, as "area.name", or as a family: `area.family.${member}`.
const KEY = /"([a-z]+\.[\w.+]+)"|`([a-z]+\.[\w.]+\.)\$\{([^{}`]+)\}`/g;

const familyOf = (prefix, english) => [...english.keys()].filter((key) => key.startsWith(prefix));

function keysAt([, whole, prefix], english) {
  if (prefix) return familyOf(prefix, english);
  return english.has(whole) ? [whole] : [];
}

export const keysIn = (source, english) => [...source.matchAll(KEY)].flatMap((at) => keysAt(at, english));

/** Puts numbers in place of keys, so that no key's name is sent to a browser. */
export function numberKeys(source, numbers) {
  return source.replace(KEY, (written, whole, prefix, member) => {
    if (whole) return numbers.get(whole) ?? written;
    const family = familyOf(prefix, numbers).map((key) => [key.slice(prefix.length), numbers.get(key)]);
    return family.length > 0 ? `(${JSON.stringify(Object.fromEntries(family))})[${member}]` : written;
  });
}

/** The text from `start` to the end of the call that it lies in. */
function restOfCall(source, start) {
  let end = start;
  for (let depth = 1; depth > 0 && end < source.length; end++) depth += { "(": 1, ")": -1 }[source[end]] ?? 0;
  return source.slice(start, end);
}

/** The placeholders that a call of `say` or `rich` does not name. */
export function* unfilledIn(source, english) {
  for (const at of source.matchAll(KEY)) {
    if (!/\b(say|rich)\(\s*$/.test(source.slice(Math.max(at.index - 40, 0), at.index))) continue;
    const values = restOfCall(source, at.index + at[0].length);
    for (const key of keysAt(at, english)) {
      const lacking = english
        .get(key)
        .names.filter((name) => !RegExp(`[{,]\\s*${name}\\s*[:,}]`).test(values));
      if (lacking.length > 0) yield `${key} is not given ${lacking.join(", ")}`;
    }
  }
}
