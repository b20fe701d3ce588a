import { expect, test } from "vitest";
import { dealtBoard, plainRuleset } from "../../test/ruleset";
import { apply } from "../engine/action";
import { feed } from "../engine/spawn";
import { type Action, LETTERS, type Rules } from "../engine/state";
import { step } from "../engine/step";
import type { Input } from "./input";
import { Prediction } from "./prediction";

const TOP_GRAVITY = { gravity_rate: 20_000_000 };

function setUp(changes: Partial<Rules> = {}, pieces = "TIOJLSZTIOJL") {
  const ruleset = plainRuleset(changes);
  const server = dealtBoard(ruleset, pieces);
  const prediction = new Prediction(ruleset, server);
  const serverRunsTo = (tick: number) => {
    while (server.tick < tick && !server.end) step(server, ruleset);
  };
  return {
    ruleset,
    server,
    prediction,
    serverRunsTo,
    serverTakes(inputs: Input[]) {
      for (const input of inputs) {
        serverRunsTo(input.tick);
        if (input.piece === server.pieces) for (const action of input.actions) apply(server, ruleset, action);
        server.ack = input.seq;
      }
    },
    actAt(tick: number, ...actions: Action[]) {
      prediction.advance(tick);
      for (const action of actions) prediction.act(action);
    },
    /** Runs tick by tick, and returns the stamps that were sent. */
    stampsUpTo(end: number) {
      return Array.from({ length: end }, (_, tick) => {
        prediction.advance(tick + 1);
        return prediction.takeInputs().map((input) => input.tick);
      }).flat();
    },
  };
}

test("an action shows at once, and shares an input with those of its tick and piece", () => {
  const { prediction, actAt } = setUp();
  actAt(3, "left");
  expect(prediction.board.piece.x).toBe(2);
  actAt(3, "hard", "right");
  actAt(4, "cw");
  expect(prediction.takeInputs()).toEqual([
    { seq: 1, tick: 3, piece: 0, actions: ["left", "hard"], landing: expect.any(Number) },
    { seq: 2, tick: 3, piece: 1, actions: ["right"] },
    { seq: 3, tick: 4, piece: 1, actions: ["cw"] },
  ]);
  expect(prediction.takeInputs()).toEqual([]);
});

test("an action that moves nothing is not sent, and costs the tick nothing", () => {
  const { prediction, server, actAt, serverTakes } = setUp();
  actAt(1, "left_wall", ...Array(40).fill("left"), "cw");
  const inputs = prediction.takeInputs();
  expect(inputs).toMatchObject([{ tick: 1, actions: ["left_wall", "cw"] }]);
  serverTakes(inputs);
  expect(prediction.board).toEqual({ ...server, ack: 0 });
});

test("a second hard drop waits for the next tick, and so does what follows it", () => {
  const { prediction, actAt } = setUp();
  actAt(1, "hard", "hard", "left");
  expect(prediction.board.pieces).toBe(1);
  prediction.advance(5);
  expect(prediction.takeInputs()).toMatchObject([
    { tick: 1, piece: 0, actions: ["hard"] },
    { tick: 2, piece: 1, actions: ["hard"] },
    { tick: 2, piece: 2, actions: ["left"] },
  ]);
});

test("a confirmation changes nothing that the player saw, but brings the garbage", () => {
  const { prediction, server, actAt, serverTakes } = setUp();
  actAt(10, "left", "hard");
  serverTakes(prediction.takeInputs());
  actAt(20, "right_wall", "hard");
  actAt(35, "cw");
  const { cells, piece, control, tick } = structuredClone(prediction.board);

  server.garbage = [{ rows: 3, hole: 0, from: 1, ready: 40 }];
  prediction.confirm(server);
  expect(prediction.board).toMatchObject({ cells, piece, control, tick, pending: 3, due: 0 });
  prediction.advance(40);
  expect(prediction.board).toMatchObject({ pending: 3, due: 3 });
  prediction.act("hard");
  expect(prediction.board).toMatchObject({ pending: 0, due: 0, received: 3 });
});

test("inputs for a piece that the server locked without them are void", () => {
  const { prediction, server, actAt, serverRunsTo } = setUp(TOP_GRAVITY);
  actAt(20, "left_wall");
  prediction.advance(45);
  serverRunsTo(45);
  prediction.confirm(server);
  expect(server.pieces).toBe(1);
  expect(prediction.board).toEqual(server);
});

test("a game that got no frames follows the server, and then catches up with the round", () => {
  const { prediction, server, serverRunsTo } = setUp(TOP_GRAVITY);
  serverRunsTo(100);
  prediction.confirm(server);
  expect(prediction.board).toEqual(server);
  prediction.advance(160);
  serverRunsTo(160);
  expect(prediction.board).toEqual(server);
});

test("a game that runs out of pieces waits, and makes up the time when they come", () => {
  const { prediction, ruleset, server, actAt, serverTakes, serverRunsTo } = setUp({}, "T");
  actAt(1, "hard");
  actAt(70, "left");
  expect(prediction.board).toMatchObject({ piece: null, tick: 1, end: "" });

  feed(server, ruleset.rules, LETTERS.indexOf("I"));
  serverTakes(prediction.takeInputs());
  prediction.confirm(server);
  serverRunsTo(70);
  expect(prediction.board).toEqual(server);
  expect(server.piece.x).toBe(3);
});

test("a falling piece is reported ten times a second, and a still one twice", () => {
  expect(setUp({ gravity_rate: 500_000 }).stampsUpTo(30)).toEqual([6, 12, 18, 24, 30]);
  expect(setUp({ gravity_rate: 1_000 }).stampsUpTo(60)).toEqual([30, 60]);
});

test("a timer lock is reported at once, and so is a tick that the round waits for", () => {
  expect(setUp({ ...TOP_GRAVITY, lock_delay: 20 }).stampsUpTo(21)).toEqual([6, 20]);

  const { prediction, stampsUpTo } = setUp({ gravity_rate: 1_000 });
  prediction.reportPast(6);
  expect(stampsUpTo(40)).toEqual([6, 12]);
});

test("a death by the timer is reported once, with a stamp that kills on the server too", () => {
  const { prediction, server, stampsUpTo, serverRunsTo } = setUp({ ...TOP_GRAVITY, height: 10 }, "OOOOOOOO");
  const stamps = stampsUpTo(400);
  expect(prediction.board.end).toBe("block_out");
  expect(stamps.filter((tick) => tick > prediction.board.tick)).toHaveLength(1);
  serverRunsTo(stamps.at(-1));
  expect(server.end).toBe("block_out");
});

test("what is unconfirmed is sent again as it was, and never added to", () => {
  const { prediction, server, actAt, serverTakes } = setUp();
  actAt(1, "left");
  serverTakes(prediction.takeInputs());
  actAt(2, "cw");
  prediction.takeInputs();

  prediction.resend();
  prediction.confirm(server);
  actAt(2, "right");
  expect(prediction.takeInputs()).toMatchObject([
    { seq: 2, actions: ["cw"] },
    { seq: 3, actions: ["right"] },
  ]);
});

test("a page that is loaded in mid-round goes on from the server's seq", () => {
  const { ruleset, server } = setUp();
  const prediction = new Prediction(ruleset, { ...server, ack: 41 });
  prediction.act("left");
  expect(prediction.takeInputs()).toMatchObject([{ seq: 42 }]);
});

test("a server that comes back with an older board is believed", () => {
  const { prediction, server, actAt, serverTakes } = setUp();
  const saved = structuredClone(server);
  actAt(10, "hard");
  serverTakes(prediction.takeInputs());
  prediction.confirm(server);
  actAt(20, "hard");

  prediction.resend();
  prediction.confirm(saved);
  expect(prediction.board).toEqual(saved);
  actAt(1, "left");
  expect(prediction.takeInputs()).toMatchObject([{ tick: 1, piece: 0, actions: ["left"] }]);
});

test("a game that is a little ahead of the round stands still, and keeps its inputs until they are due", () => {
  const { prediction, actAt } = setUp();
  actAt(50, "left");
  prediction.advance(20);
  expect(prediction.board.tick).toBe(50);
  expect(prediction.takeInputs()).toEqual([]);
  prediction.advance(38);
  expect(prediction.takeInputs()).toMatchObject([{ tick: 50, actions: ["left"] }]);
});

test("what was played through a long pause that was not heard of is taken back", () => {
  const { prediction, actAt } = setUp();
  actAt(10, "hard");
  actAt(200, "hard");
  prediction.advance(15);
  expect(prediction.board).toMatchObject({ tick: 15, pieces: 1 });
  expect(prediction.takeInputs()).toMatchObject([{ tick: 10 }]);
});

test("the unconfirmed actions are bounded", () => {
  const { prediction, actAt } = setUp({ gravity_rate: 1_000 });
  for (let tick = 0; tick < 150; tick++) actAt(tick, "left", "right", "left", "right");
  expect(prediction.takeInputs().flatMap((input) => input.actions)).toHaveLength(400);
});

test("a drop is taken back once the server's board shows that it would land otherwise", () => {
  const { prediction, server, ruleset, actAt } = setUp();
  actAt(1, "left_wall", "hard");
  actAt(2, "right_wall", "hard");
  // The server heard of neither, and locked the first piece where it appeared.
  apply(server, ruleset, "hard");
  step(server, ruleset);
  prediction.confirm(server);
  expect(prediction.board.cells).toEqual(server.cells);
});

test("no move is taken after three seconds without a confirmation, until one comes", () => {
  const { prediction, server, actAt, serverTakes } = setUp();
  actAt(1, "hard");
  actAt(181, "hard");
  expect([prediction.stalled, prediction.board.pieces]).toEqual([false, 2]);
  actAt(182, "hard");
  expect([prediction.stalled, prediction.board.pieces]).toEqual([true, 2]);
  serverTakes(prediction.takeInputs());
  prediction.confirm(server);
  actAt(183, "hard");
  expect([prediction.stalled, prediction.board.pieces]).toEqual([false, 3]);
});

test("the three seconds count from a cut, if no move was made before it", () => {
  const { prediction, server, actAt } = setUp();
  prediction.cut();
  actAt(181, "hard");
  expect([prediction.stalled, prediction.board.pieces]).toEqual([true, 0]);
  prediction.confirm(server);
  expect(prediction.stalled).toBe(false);
});
