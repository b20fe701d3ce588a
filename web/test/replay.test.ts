// The viewer's games against the server's own, for rounds that were really played.
import { describe, expect, test, vi } from "vitest";
import { WebSocket } from "ws";
import { type Board, copyGame } from "../src/engine/state";
import { Session } from "../src/net/session";
import type { Result } from "../src/net/wire";
import { queueOf, spell } from "../src/practice/position";
import { Sandbox } from "../src/practice/sandbox";
import { positionsUpTo } from "../src/replay/positions";
import { Recording } from "../src/replay/recording";
import { storedPlayback } from "./playback";
import { Racer } from "./racer";
import { seededRandom } from "./random";
import { runServer } from "./server";

const TIMEOUT_MS = 180_000;

const server = runServer();
const base = () => `http://127.0.0.1:${server.port}`;

async function createRoom(settings: object): Promise<string> {
  const body = JSON.stringify({ settings: { countdown: 1, ...settings } });
  return (await (await fetch(`${base()}/api/v1/rooms`, { method: "POST", body })).json()).code;
}

const recordingOf = async ({ round }: Result) => Recording.of(await storedPlayback(base(), round));

const until = <T>(condition: () => T) => vi.waitUntil(condition, TIMEOUT_MS);

/** Lets in a spectator, who predicts nothing, and so ends with the boards that the server ended with. */
async function witness(code: string) {
  const session = new Session({
    url: `ws://127.0.0.1:${server.port}/ws/${code}`,
    join: { name: "Witness", role: "spectator" },
    WebSocket,
  });
  await until(() => session.room.value);
  return session;
}

const looks = ({ cells, piece, hold, pending }: Board) => ({ cells: cells.join(""), piece, hold, pending });

async function expectSameEnd(recording: Recording, watcher: Session) {
  await until(() => watcher.result.value);
  for (const standing of watcher.result.value.standings) {
    const { seat, end, ticks, pieces, lines, score, attack, sent, received } = standing;
    const board = recording.board(seat, recording.length);
    expect(board).toMatchObject({ end, tick: ticks, pieces, lines, score, attack, sent, received });
    expect([board.garbage_cleared, board.largest_spike]).toEqual([
      standing.garbage_cleared,
      standing.largest_spike,
    ]);
    expect(looks(board)).toEqual(looks(watcher.round.value.board(seat)));
    expect(recording.marks(seat).reduce((rows, mark) => rows + mark.attack, 0)).toBe(attack);
  }
  watcher.close();
  expectToPlayOn(recording);
}

const toPlay = ({ cells, piece, hold, next, garbage, combo, back_to_back }: Board, previews: number) =>
  structuredClone({
    cells,
    kind: piece.kind,
    hold,
    next: next.slice(0, previews),
    garbage,
    combo,
    back_to_back,
  });

/** The practice room has each moment as it was, can go back to the first piece, and deals what the round dealt. */
function expectToPlayOn(recording: Recording) {
  const { previews } = recording.script.round.settings;
  for (const { seat } of recording.standings) {
    for (let tick = 0; tick <= recording.length; tick += 37) {
      const board = copyGame(recording.board(seat, tick));
      const positions = positionsUpTo(recording, { tick, seat });
      const sandbox = new Sandbox(positions, { gravity: 0, rate: 0, messy: false });
      expect(sandbox.over.value).toBe(false);
      if (board.end) break;
      expect(toPlay(sandbox.round.value.board(0), previews)).toEqual(toPlay(board, previews));
      expect(positions.map((position) => position.board.pieces)).toEqual([...Array(board.pieces + 1).keys()]);
      const coming = spell(queueOf(sandbox.now())).slice(1);
      expect(recording.script.pieces.slice(board.pieces + (board.hold ? 2 : 1)).slice(0, 9)).toBe(
        coming.slice(0, 9),
      );
    }
  }
}

describe.concurrent("the viewer ends as the server did", { timeout: TIMEOUT_MS }, () => {
  test("with messy garbage, a forfeit and a top-out, and seeks to what it plays to", async () => {
    const code = await createRoom({ seats: 3, messiness: 40 });
    const watcher = await witness(code);
    const [ada, ben, cy] = ["Ada", "Ben", "Cy"].map((name) => new Racer(base(), code, { name }));
    try {
      // Cy leaves. Ada then attacks Ben, who takes it unanswered, and gives up after the second checkpoint.
      cy.rests = (board) => board.pieces >= 5;
      ada.rests = (board) => watcher.room.value.players.length > 2 || board.sent >= 6;
      ben.givesUp = (board) => board.received > 0 && board.tick > 650;
      ben.rests = (board) => !ben.givesUp(board) && board.due === 0;
      await until(() => watcher.room.value.players.length === 3);
      for (const racer of [ada, ben, cy]) racer.ready();
      await until(() => cy.session.round.value?.tick > 60);
      cy.leave();

      const result = await ada.result;
      expect(result.standings.map(({ name }) => name)).toEqual(["Ada", "Ben", "Cy"]);
      const [winner, loser, leaver] = result.standings;
      expect(loser.received).toBeGreaterThan(0);
      expect(leaver.end).toBe("forfeit");
      const recording = await recordingOf(result);
      await expectSameEnd(recording, watcher);
      expect(recording.players.map(({ wins }) => wins)).toEqual([0, 0, 0]);
      expect(recording.board(winner.seat, recording.length).target).toBe(loser.seat);

      const random = seededRandom(1);
      for (const { seat } of result.standings) {
        const ticks = Array.from({ length: recording.length + 1 }, (_, tick) => tick);
        const played = ticks.map((tick) => copyGame(recording.board(seat, tick)));
        for (let i = 0; i < 100; i++) {
          const tick = Math.floor(random() * ticks.length);
          expect(recording.board(seat, tick)).toEqual(played[tick]);
        }
      }
    } finally {
      ada.leave();
      ben.leave();
    }
  });

  test("when rows to dig rise, each as its player predicted it", async () => {
    const code = await createRoom({ mode: "dig", goal_garbage: 100 });
    const watcher = await witness(code);
    const racer = new Racer(base(), code, { name: "Ada" });
    const predicted = new Map<number, string>();
    racer.style = { well: false };
    racer.givesUp = (board) => {
      predicted.set(board.pieces, board.cells.join(""));
      return board.received > 10;
    };
    racer.ready();
    const result = await racer.result;
    racer.leave();
    expect(result.standings[0].received).toBeGreaterThan(10);
    const recording = await recordingOf(result);
    for (const { tick } of [{ tick: 0 }, ...recording.marks(0).slice(0, -1)]) {
      const { pieces, cells } = recording.board(0, tick);
      expect(cells.join("")).toBe(predicted.get(pieces));
    }
    await expectSameEnd(recording, watcher);
  });

  test.each([
    ["the clock runs out", { mode: "ultra", goal_seconds: 2 }, false, /finished/],
    ["the last line is cleared", { mode: "sprint", goal_lines: 4, previews: 0 }, false, /finished/],
    ["the last row is dug", { mode: "dig", goal_garbage: 1 }, false, /finished/],
    [
      "gravity alone fills the field",
      { mode: "marathon", gravity: "fixed", gravity_rate: 1_200_000, lock_delay: 5, randomizer: "uniform" },
      true,
      /_out/,
    ],
  ])("when %s", async (_, settings, rests, end) => {
    const code = await createRoom(settings);
    const watcher = await witness(code);
    const racer = new Racer(base(), code, { name: "Ada" });
    racer.rests = () => rests;
    racer.style = { well: false }; // it has only to survive
    racer.ready();
    const result = await racer.result;
    racer.leave();
    expect(result.standings[0].end).toMatch(end);
    await expectSameEnd(await recordingOf(result), watcher);
  });
});
