// Plays the Go engine's seeded games through the twin, and its frames through the decoder.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { expect, test } from "vitest";
import { apply } from "../src/engine/action";
import { countLines } from "../src/engine/board";
import { queuedRows } from "../src/engine/garbage";
import { feed } from "../src/engine/spawn";
import { type Board, copyGame, FIELD_ROWS, LETTERS, MAX_WIDTH } from "../src/engine/state";
import { step } from "../src/engine/step";
import { applyFrame } from "../src/net/frame";
import { encodeInput } from "../src/net/input";
import { goCommand } from "./go";
import { LONG } from "./long";

const GAMES = LONG ? 10_000 : 1_000;
/** How many pieces the Go dealer gives a game beyond its previews. */
const LOOKAHEAD = 7;

/** Each of these must decide some ticks: with it at 0 or off, the twin would have played them otherwise. */
const LATER_RULES = [
  ...["clutch", "ramp_after", "ramp_growth", "late_after", "late_growth", "all_spins"],
  ...["surge_at", "perfect_chains", "perfect_attack", "dig_bonus", "opening"],
];

/** What the games must do between them, for their agreement to mean something. */
const MUST_HAPPEN = [
  ...["versus", "league", "guideline", "casual", "classic"].map((preset) => `preset ${preset}`),
  ...["block_out", "lock_out", "top_out", "finished"].map((end) => `end ${end}`),
  ...[1, 2, 3, 4].map((lines) => `clear ${lines}`),
  ...["mini", "full"].flatMap((spin) => [`${spin} spin`, `${spin} spin clear`]),
  "back-to-back",
  "perfect clear",
  "long combo",
  "cancel",
  "rise",
  "timer lock",
  "gravity lock",
  "refused action",
  "waiting for a piece",
  ...[1, 3, 4].map((lines) => `mini spin clear ${lines}`),
  "garbage cleared",
  "row to dig rises",
  "dig finished",
  "spike of several attacks",
  "spike after a gap",
  "surge sent",
  "surge cancelled",
  "perfect bonus",
  "extra cancelling that spares older rows",
  ...LATER_RULES.map((name) => `${name} matters`),
];

const transcribe = goCommand("./internal/transcribe");

test(`the twin agrees with the engine at every tick of ${GAMES} games`, {
  timeout: 600_000,
}, async (context) => {
  const generator = spawn(transcribe.path, ["-games", `${GAMES}`], { stdio: ["ignore", "pipe", "inherit"] });
  context.onTestFinished(() => void generator.kill());
  const tally: Record<string, number> = {};
  const count = (event: string) => {
    tally[event] = (tally[event] ?? 0) + 1;
  };

  for await (const line of createInterface(generator.stdout)) {
    const transcript = JSON.parse(line);
    const boards = playThrough(transcript, count);
    for (const keyframe of transcript.final.boards) {
      const decoded = boards.get(keyframe.seat);
      expectSame(decoded, { ...decoded, ...fromJSON(keyframe) }, transcript.seed);
    }
    const { input, binary_input } = transcript;
    expect(Buffer.from(encodeInput(input, input.round)).toString("base64")).toBe(binary_input);
    count("game");
    count(`preset ${transcript.preset}`);
  }

  await context.annotate(JSON.stringify(tally));
  expect(tally.game).toBe(GAMES);
  expect(MUST_HAPPEN.filter((event) => !(tally[event] >= 5))).toEqual([]);
});

/** Compares the twin with the decoded board after each tick, and returns the decoded boards. */
function playThrough(transcript, count: (event: string) => void): Map<number, Board> {
  const { rules, seed } = transcript;
  const pieces = [...transcript.pieces].map(kindOf);
  const boards = new Map<number, Board>();
  applyFrame(boards, Buffer.from(transcript.start, "base64"));
  const reference = boards.get(0) as Board;
  const twin = copyGame(reference);

  for (const { garbage, deal, actions = [], refused = 0, frame } of transcript.ticks) {
    if (garbage) twin.garbage = garbage;
    while (deal && !twin.end && twin.next.length < rules.previews + LOOKAHEAD)
      feed(twin, rules, pieces.shift());
    const before = copyGame(twin);
    const taken = actions.filter((action) => apply(twin, transcript, action));
    const dropped = twin.pieces;
    step(twin, transcript);

    if (twin.pieces > before.pieces) countDecisiveRules(transcript, before, actions, twin, count);

    applyFrame(boards, Buffer.from(frame, "base64"));
    Object.assign(twin, { ack: reference.ack, target: reference.target, pending: queuedRows(twin) });
    expectSame(twin, reference, seed);
    expectSame(actions.length - taken.length, refused, seed);

    count("tick");
    if (refused) count("refused action");
    if (!twin.piece && !twin.end) count("waiting for a piece");
    if (twin.pieces > dropped) count(rules.lock_delay ? "timer lock" : "gravity lock");
    if (twin.pieces > before.pieces) countLock(twin.last, count);
    if (twin.received > before.received) count("rise");
    if (twin.garbage_cleared > before.garbage_cleared) count("garbage cleared");
    if (twin.holes && twin.last?.cleared && twin.received > before.received) count("row to dig rises");
    if (before.attack && twin.attack > before.attack)
      count(twin.spike_rows > twin.attack - before.attack ? "spike of several attacks" : "spike after a gap");
  }
  if (twin.end) count(`end ${twin.end}`);
  if (twin.end === "finished" && twin.holes && !rules.goal_lines && !rules.goal_seconds)
    count("dig finished");
  return boards;
}

/** Plays a tick again without each of the later rules, and counts those that it needed. */
function countDecisiveRules({ rules, tables }, before: Board, actions, after: Board, count): void {
  const replay = (game: Board, changes = {}) => {
    const ruleset = { rules: { ...rules, ...changes }, tables };
    for (const action of actions) apply(game, ruleset, action);
    step(game, ruleset);
    return game;
  };
  for (const name of LATER_RULES) {
    if (rules[name] && !same(replay(copyGame(before), { [name]: 0 }), after)) count(`${name} matters`);
  }
  const oldest = replay(copyGame(before), { opening: 0 }).garbage[0];
  const extra = queuedRows(before) - queuedRows(after) - (after.last.attack - after.last.sent);
  if (after.last.cleared && extra > 0 && same(after.garbage[0], oldest) && after.pieces === before.pieces + 1)
    count("extra cancelling that spares older rows");
}

function countLock(lock, count: (event: string) => void): void {
  count("lock");
  if (lock.cleared) count(`clear ${countLines(lock.cleared)}`);
  if (lock.spin !== "none") count(`${lock.spin} spin`);
  if (lock.spin !== "none" && lock.cleared) count(`${lock.spin} spin clear`);
  if (lock.spin === "mini") count(`mini spin clear ${countLines(lock.cleared)}`);
  if (lock.surge) count(lock.sent === lock.attack ? "surge sent" : "surge cancelled");
  if (lock.bonus) count("perfect bonus");
  if (lock.back_to_back) count("back-to-back");
  if (lock.perfect) count("perfect clear");
  if (lock.combo >= 6) count("long combo");
  if (lock.sent < lock.attack) count("cancel");
}

/** `expect` would take minutes over this many ticks, so it only explains a difference. */
function expectSame(actual, expected, seed: number): void {
  if (!same(actual, expected)) expect(actual, `seed ${seed}`).toStrictEqual(expected);
}

function same(a, b): boolean {
  if (a === b) return true;
  if (!a || !b || typeof a !== "object") return false;
  if (a instanceof Uint8Array) return Buffer.compare(a, b) === 0;
  if (Array.isArray(a)) return a.length === b.length && a.every((item, i) => same(item, b[i]));
  const keys = Object.keys(a);
  return keys.length === Object.keys(b).length && keys.every((key) => same(a[key], b[key]));
}

function kindOf(letter: string): number {
  return LETTERS.indexOf(letter || ".");
}

/** A JSON keyframe's fields, in the client's form. */
function fromJSON({
  seat,
  keyframe,
  width,
  alive,
  rows,
  piece,
  next,
  extra = "",
  previews,
  hold,
  last,
  ...plain
}) {
  const cells = new Uint8Array(FIELD_ROWS * MAX_WIDTH);
  for (const row of rows) cells.set([...row.cells].map(kindOf), row.y * MAX_WIDTH);
  const toPiece = (p) => (p?.kind ? { ...p, kind: kindOf(p.kind) } : null);
  return {
    ...plain,
    cells,
    piece: toPiece(piece),
    next: [...next, ...extra].map(kindOf),
    hold: kindOf(hold),
    last: toPiece(last.piece) && { surge: 0, bonus: 0, ...last, piece: toPiece(last.piece) },
  };
}
