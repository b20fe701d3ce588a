// A position as the fragment of a link, such as preset=league&board=TTT7-G1GGGGGGGG&queue=IJL&hold=T.
import { stackHeight } from "../engine/board";
import { type Batch, blankBoard, FIELD_ROWS, LETTERS, type Lock, MAX_WIDTH } from "../engine/state";
import { say } from "../lang/say";
import { RULE_NAMES, type Settings } from "../net/wire";
import { MAX_INCOMING_ROWS, type Position, parsePieces, queueOf, type Sketch, spell } from "./position";

/** The counts that a rule can depend on. */
const COUNTS = ["combo", "back_to_back", "pieces", "lines", "attack", "sent", "tick"] as const;

/** Rows are from the top, and a number stands for so many empty cells. */
function spellRows({ board, settings }: Position): string {
  const rows = Array.from({ length: stackHeight(board) }, (_, y) =>
    spell([...board.cells.subarray(y * MAX_WIDTH, y * MAX_WIDTH + settings.width)]),
  );
  return rows
    .reverse()
    .join("-")
    .replace(/\.+/g, (run) => String(run.length));
}

/** Only the rules that differ from those of its preset are written. */
export function formatLink(position: Position, preset: Settings): string {
  const { board, settings } = position;
  const fields = {
    preset: settings.preset,
    board: spellRows(position),
    queue: spell(queueOf(position)),
    hold: board.hold ? LETTERS[board.hold] : "",
    held: Number(board.control.held),
    cleared: Number(settings.clutch && !!board.last?.cleared),
    garbage: board.garbage.map((b) => `${b.rows}x${b.hole}x${Math.max(b.ready - board.tick, 0)}`).join("-"),
    ...Object.fromEntries(COUNTS.map((name) => [name, board[name]])),
  };
  const rules = RULE_NAMES.filter((name) => settings[name] !== preset[name] && !name.startsWith("goal_"));
  const pairs = [
    ...Object.entries(fields).filter(([, value]) => value),
    ...rules.map((name) => [`rules.${name}`, settings[name]]),
  ];
  return new URLSearchParams(pairs.map((pair) => pair.map(String))).toString();
}

/** The settings that a link asks for. They are the server's to check. */
export function settingsIn(link: URLSearchParams): Partial<Settings> {
  const typed = (text: string) =>
    /^(\d{1,9}|true|false)$/.test(text) ? JSON.parse(text.replace(/^0+\B/, "")) : text;
  const rules = [...link].flatMap(([name, text]) =>
    name.startsWith("rules.") ? [[name.slice(6), typed(text)]] : [],
  );
  return { preset: link.get("preset") ?? undefined, ...Object.fromEntries(rules) };
}

function parseRows(text: string, width: number): Uint8Array {
  const { cells } = blankBoard(true);
  const rows = text ? text.toUpperCase().split("-").reverse() : [];
  if (rows.length > FIELD_ROWS)
    throw new Error(say("practice.boardHasCountRows", { count: rows.length, max: FIELD_ROWS }));
  for (const [y, row] of rows.entries()) {
    const kinds = [...row.replace(/\d\d?/g, (run) => ".".repeat(+run))].map((letter) =>
      LETTERS.indexOf(letter),
    );
    if (kinds.length !== width || kinds.includes(-1)) {
      throw new Error(say("practice.boardsRowTextIsNotWidth", { text: row.slice(0, 20), width }));
    }
    cells.set(kinds, y * MAX_WIDTH);
  }
  return cells;
}

function parseGarbage(text: string, width: number, tick: number): Batch[] {
  let total = 0;
  return (text ? text.split("-") : []).map((part) => {
    const [rows = 0, hole = 0, wait = 0] = /^(\d+)x(\d)x(\d{1,4})$/.exec(part)?.slice(1).map(Number) ?? [];
    total += rows;
    if (!rows || hole >= width)
      throw new Error(say("practice.garbageTextIsNotRows", { text: part.slice(0, 20) }));
    if (total > MAX_LINKED_ROWS) throw new Error(say("practice.garbageIsMoreThan", { max: MAX_LINKED_ROWS }));
    return { rows, hole, from: 0, ready: tick + wait };
  });
}

/** A real round can have queued more than the practice room would. */
const MAX_LINKED_ROWS = 100 * MAX_INCOMING_ROWS;

/** Stands for the last lock, of which a clutch needs to know only that it cleared. */
const A_CLEAR: Lock = {
  ...{
    piece: { kind: 1, rot: 0, x: 0, y: 0 },
    cleared: 1,
    spin: "none",
    back_to_back: false,
    perfect: false,
  },
  ...{ combo: 0, attack: 0, sent: 0, surge: 0, bonus: 0 },
};

/** The board of a link. It throws an error for the player. */
export function sketchIn(link: URLSearchParams, { width }: Settings): Sketch {
  const text = (name: string) => link.get(name) ?? "";
  const count = (name: string) => {
    if (!/^\d{0,8}$/.test(text(name))) throw new Error(say("practice.linksNameIsNotWhole", { name }));
    return Number(text(name));
  };
  return {
    ...Object.fromEntries(COUNTS.map((name) => [name, count(name)])),
    cells: parseRows(text("board"), width),
    next: parsePieces(text("queue"), "queue"),
    hold: parsePieces(text("hold"), "hold", 1)[0] ?? 0,
    control: { ...blankBoard(true).control, held: count("held") > 0 },
    last: count("cleared") ? A_CLEAR : null,
    garbage: parseGarbage(text("garbage"), width, count("tick")),
  };
}
