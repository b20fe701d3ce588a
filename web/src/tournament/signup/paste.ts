// Reads names out of what was copied from a spreadsheet, a file or a chat.
import Papa from "papaparse";
import { MAX_NAME_LENGTH } from "../../screens/lengths";

export interface Column {
  /** Its heading, or else its first cell. */
  label: string;
  names: string[];
}

export interface Pasted {
  columns: Column[];
  /** The index of the one that most likely has the names. */
  likeliest: number;
}

/** Headings of a column of names, the most telling first. */
const NAME_HEADINGS = [
  /^(your |player |in-game |discord )?(nick ?(name)?|user ?name|gamer ?tag|handle|ign)s?$/i,
  /^(your |player'?s? |full |display |first )?(name|player|entrant|participant)s?$/i,
];
const OTHER_HEADING = /^(#|no\.?|seed|rank|rating|e-?mail( address)?|timestamp|team|country)$/i;
const NOT_A_NAME = /^[\d\s.,:/#+-]*([ap]m)?$|^\S+@\S+\.\S+$|^(true|false|yes|no)$/i;

const BULLET = /^(?:[-*•·–—]\s+|#?\d{1,3}(?:[.):]\s+|[.)](?=\p{L})|\s+[-–]\s+)|#\d{1,3}\s+)/u;
const TIME = String.raw`[\d/., -]*\d:\d\d(?::\d\d)?(?:\s?[ap]m)?`;
/** "[19:02] Ann: me", "30/12/2026, 19:02 - Ann: me" and "[19:02] <Ann> me". */
const LOGGED = new RegExp(String.raw`^(?:\[${TIME}\]|${TIME} -)\s*(?:<([^>]+)>|([^:]+):)`, "i");
/** "Ann — Today at 19:02", above what she wrote. */
const SIGNED = new RegExp(String.raw`^(.+?) — (?:\w+ at )?${TIME}$`, "i");

const tidy = (cell: string) =>
  cell
    .replace(/\s+/g, " ")
    .trim()
    .replace(BULLET, "")
    .replace(/^@(?=\S)/, "");

function rowsOf(text: string, delimiter: string): string[][] {
  const { data, errors } = Papa.parse(text, { delimiter, skipEmptyLines: "greedy" });
  // A name may start with a quotation mark that closes nowhere, or too soon.
  return errors.length ? text.split("\n").map((line) => line.split(delimiter)) : data;
}

/** The names in one line, as in "Ann, Bob and Cy" or "@Ann @Bob". */
function namesInLine(line: string): string[] {
  const delimiter = ["\t", ";", ","].find((mark) => line.includes(mark));
  if (!delimiter) return line.startsWith("@") ? line.split(/\s+(?=@)/) : [line];
  const cells = rowsOf(line, delimiter)[0] ?? [];
  return delimiter === "," ? [...cells.slice(0, -1), ...(cells.at(-1)?.split(/\s(?:and|&)\s/) ?? [])] : cells;
}

function tableOf(text: string): string[][] {
  const lines = text.split("\n").filter((line) => line.trim() && !/^sep=.$/.test(line));
  const speakers = lines.flatMap((line) => {
    const [, ...names] = LOGGED.exec(line.trim()) ?? SIGNED.exec(line.trim()) ?? [];
    return names.find(Boolean) ?? [];
  });
  if (speakers.length > 0) return [...new Set(speakers)].map((name) => [name]);
  if (lines.length === 1) return namesInLine(text.trim()).map((name) => [name]);

  // A comma parts columns only if every line has one: otherwise it is in a name.
  const whole = lines.join("\n");
  if (whole.includes("\t")) return rowsOf(whole, "\t");
  const tables = [";", ","].map((delimiter) => rowsOf(whole, delimiter));
  return tables.find((rows) => rows.every((row) => row.length > 1)) ?? rowsOf(whole, "\t");
}

export function readPasted(pasted: string): Pasted {
  const rows = tableOf(pasted.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")).map((row) => row.map(tidy));
  const top = (rows[0] ?? []).map((cell) => cell.replace(/[:?]$/, ""));
  const named = NAME_HEADINGS.map((heading) => top.findIndex((cell) => heading.test(cell))).find(
    (i) => i >= 0,
  );
  const headed =
    rows.length > 1 &&
    (named !== undefined || (top.filter((cell) => OTHER_HEADING.test(cell)).length > 0 && top.length > 1));

  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, i) => {
    const names = rows.slice(headed ? 1 : 0).flatMap((row) => row[i] || []);
    return { label: top[i] || names[0] || "", names };
  });
  const wordy = columns.findIndex(
    ({ names }) => 2 * names.filter((name) => !NOT_A_NAME.test(name)).length > names.length,
  );
  return { columns, likeliest: named ?? Math.max(wordy, 0) };
}

export interface Sifted {
  fresh: string[];
  skipped: { name: string; why: string }[];
}

const lengthOf = (name: string) =>
  (Intl.Segmenter ? [...new Intl.Segmenter().segment(name)] : [...name]).length;

/** Sets aside the names for which the server would refuse the whole list. */
export function sift(names: string[], listed: string[], places: number): Sifted {
  const fold = (name: string) =>
    name
      .replace(/\p{Cf}/gu, "")
      .normalize()
      .trim()
      .toLowerCase();
  const taken = new Set(listed.map(fold));
  const sifted: Sifted = { fresh: [], skipped: [] };
  for (const name of names.filter(fold)) {
    const why = taken.has(fold(name))
      ? "already listed"
      : lengthOf(name) > MAX_NAME_LENGTH
        ? `over ${MAX_NAME_LENGTH} characters`
        : sifted.fresh.length >= places && "no place left";
    if (why) sifted.skipped.push({ name, why });
    else sifted.fresh.push(name);
    if (!why) taken.add(fold(name));
  }
  return sifted;
}
