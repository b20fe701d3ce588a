// Reads names out of what was copied from a spreadsheet, a file or a chat.
import Papa from "papaparse";
import { say } from "../../lang/say";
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

/** A line that introduces a list, names a file's delimiter, or rules off a table's head. */
const DECORATION = /^[^\t]+\s[^\t]+:\s*$|^sep=.$|^\|[\s|:-]+$/;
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
    .replace(/^@(?=\S)|[,;]$/g, "");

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
  if (delimiter !== ",") return cells;
  return [...cells.slice(0, -1), ...(cells.at(-1)?.split(/\s(?:and|&)\s/) ?? [])];
}

function speakerOf(line: string): string | undefined {
  return (LOGGED.exec(line.trim()) ?? SIGNED.exec(line.trim()))?.slice(1).find(Boolean);
}

function tableOf(text: string): string[][] {
  const lines = text.split("\n").filter((line) => line.trim() && !DECORATION.test(line));
  const speakers = new Set(lines.flatMap((line) => speakerOf(line) ?? []));
  if (speakers.size > 0) return [...speakers].map((name) => [name]);
  if (lines.length === 1) return namesInLine(lines.join().trim()).map((name) => [name]);
  if (lines.every((line) => line.startsWith("|"))) return lines.map((line) => line.split("|").slice(1, -1));

  const whole = lines.join("\n");
  if (whole.includes("\t")) return rowsOf(whole, "\t");
  // A comma parts columns only if every line has one: otherwise it is in a name.
  const tables = [";", ","].map((delimiter) => rowsOf(whole, delimiter));
  return tables.find((rows) => rows.every((row) => row.length > 1)) ?? rowsOf(whole, "\t");
}

const mostlyNames = ({ names }: Column) =>
  2 * names.filter((name) => !NOT_A_NAME.test(name)).length > names.length;

export function readPasted(pasted: string): Pasted {
  const rows = tableOf(pasted.replace(/^\uFEFF/, "").replace(/\r\n?/g, "\n")).map((row) => row.map(tidy));
  const top = (rows[0] ?? []).map((cell) => cell.replace(/[:?]$/, ""));
  const headedBy = (heading: RegExp) => top.findIndex((cell) => heading.test(cell));
  const named = NAME_HEADINGS.map(headedBy).find((i) => i >= 0);
  const headed = rows.length > 1 && (named !== undefined || (top.length > 1 && headedBy(OTHER_HEADING) >= 0));

  const width = rows.reduce((most, row) => Math.max(most, row.length), 0);
  const columns = Array.from({ length: width }, (_, i) => {
    const names = rows.slice(headed ? 1 : 0).flatMap((row) => row[i] || []);
    return { label: top[i] || names[0] || "", names };
  });
  return { columns, likeliest: named ?? Math.max(columns.findIndex(mostlyNames), 0) };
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
      ? say("signup.alreadyListed")
      : lengthOf(name) > MAX_NAME_LENGTH
        ? say("signup.tooLong", { max: MAX_NAME_LENGTH })
        : sifted.fresh.length >= places && say("signup.noPlaceLeft");
    if (why) sifted.skipped.push({ name, why });
    else sifted.fresh.push(name);
    if (!why) taken.add(fold(name));
  }
  return sifted;
}
