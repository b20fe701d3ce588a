// Makes text fit a space: by shrinking and wrapping it, and only then by cutting it.

export interface Space {
  width: number;
  /** The height that lines may take. With none there is one line. */
  depth: number;
  /** The largest size of type, and the least. */
  size: number;
  least: number;
}

type WidthOf = (text: string) => number;

/** From one line to the next, in sizes of type. */
export const LEADING = 1.1;

/** Numbered names differ only at their ends. */
const NUMBERED = /^(.+?)(\s\(?\d{1,4}\)?)?$/su;

const lettersOf = (text: string) =>
  Intl.Segmenter ? [...new Intl.Segmenter().segment(text)].map(({ segment }) => segment) : [...text];

/** A line may end after a space, or after any character of a script that has no spaces. */
const wordsOf = (text: string) =>
  text.split(/(?<=[ \p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}])(?![\p{M}ー])/u);

/** Cuts text to a width, never inside an emoji or between a letter and its accents. A number at its end stays. */
export function clip(text: string, max: number, widthOf: WidthOf): string {
  if (widthOf(text) <= max) return text;
  const [, words = "", number = ""] = NUMBERED.exec(text) ?? [];
  const parts = lettersOf(words);
  while (parts.pop()) {
    const cut = `${parts.join("").trimEnd()}…${number.trim()}`;
    if (widthOf(cut) <= max) return cut;
  }
  return "";
}

/** Fills up to `count` lines with parts. The last takes all that is left, however wide. */
function wrap(parts: string[], count: number, width: number, widthOf: WidthOf): string[] {
  const lines: string[] = [];
  let line = "";
  for (const part of parts) {
    if (line && lines.length + 1 < count && widthOf((line + part).trim()) > width) {
      lines.push(line);
      line = "";
    }
    line += part;
  }
  return [...lines, line].map((text) => text.trim());
}

/** The largest whole size at which text fits, and its lines. Words are broken only at the least size, and then `cut`. */
export function fit(text: string, { width, depth, size, least }: Space, widthAt: (size: number) => WidthOf) {
  const linesAt = (size: number, parts: (text: string) => string[]) => {
    const count = Math.floor(depth / (size * LEADING));
    return count > 1 ? wrap(parts(text), count, width, widthAt(size)) : [text];
  };
  for (let tried = size; tried >= least; tried--) {
    const lines = linesAt(tried, wordsOf);
    const widest = Math.max(...lines.map(widthAt(tried)));
    if (widest <= width) return { size: tried, lines };
    // Each size is a font to load. One line shrinks in proportion, so those between cannot fit.
    if (depth === 0) tried = Math.min(tried, Math.ceil((tried * width) / widest) + 1);
  }
  const widthOf = widthAt(least);
  const lines = linesAt(least, lettersOf);
  const cut = lines.some((line) => widthOf(line) > width);
  return { size: least, lines: lines.map((line) => clip(line, width, widthOf)), cut };
}
