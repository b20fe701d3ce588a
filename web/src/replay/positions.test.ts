import { expect, test } from "vitest";
import { plainRuleset } from "../../test/ruleset";
import { ACTIONS } from "../engine/state";
import { queueOf, spell } from "../practice/position";
import { positionsUpTo } from "./positions";
import { Recording } from "./recording";

const event = (wait: number, action: string) => (wait << 4) | ACTIONS.indexOf(action);

/** The first two pieces are held in the tick that they appear, as an early hold does it. */
function recordingOfEarlyHolds() {
  const { rules, tables } = plainRuleset();
  const events = [event(0, "hold"), event(10, "hard"), event(0, "hold"), event(10, "hard")];
  return Recording.of({
    round: { settings: rules, standings: [{ seat: 0, ticks: 30, end: "" }], winners: [] },
    tables,
    pieces: "IJLOSTZ".repeat(3),
    games: [{ seat: 0, events, garbage: [] }],
  });
}

const looks = (position) => ({
  queue: spell(queueOf(position)).slice(0, 9),
  hold: spell([position.board.hold]),
  held: position.board.control.held,
});

const FIRST = { queue: "IJLOSTZIJ", hold: ".", held: false };
const SECOND = { queue: "LOSTZIJLO", hold: "I", held: false };

test("a retry starts before a hold that came in the same tick as the piece", async () => {
  const recording = await recordingOfEarlyHolds();
  expect(positionsUpTo(recording, { tick: 10, seat: 0 }, "appeared").map(looks)).toEqual([FIRST, SECOND]);
  expect(positionsUpTo(recording, { tick: 0, seat: 0 }, "appeared").map(looks)).toEqual([FIRST]);
  expect(recording.board(0, 0).control.held).toBe(true);
});

test("playing on keeps the hold of that moment, and earlier pieces are as they appeared", async () => {
  const recording = await recordingOfEarlyHolds();
  expect(positionsUpTo(recording, { tick: 10, seat: 0 }).map(looks)).toEqual([
    FIRST,
    { queue: "IOSTZIJLO", hold: "L", held: true },
  ]);
});
