import { describe, expect, test } from "vitest";
import { dealtBoard, plainRuleset } from "../../test/ruleset";
import { apply } from "../engine/action";
import { feed } from "../engine/spawn";
import { blankBoard, GARBAGE, LETTERS, MAX_WIDTH } from "../engine/state";
import { step } from "../engine/step";
import { Prediction } from "../net/prediction";
import { CONTROLS } from "../prefs/bindings";
import { DEFAULT_PREFS } from "../prefs/schema";
import { Handling } from "./handling";

const RULES = {
  width: 10,
  height: 20,
  hold: true,
  lock_delay: 30,
  lock_resets: 15,
  gravity: "fixed",
  gravity_rate: 0,
};
const unkicked = Array(4).fill(Array(4).fill([[0, 0]]));
const zeros = Array(3).fill([0]);
const TABLES = {
  kicks: unkicked,
  kicks_i: unkicked,
  base_attack: zeros,
  clear_points: zeros,
  combo_bonus: [0],
  combo_floor: [0],
  perfect_points: [0],
};

/**
 * Plays T pieces on the real engine. A T starts 3 columns from the left wall, 4 from the right, and 19 rows up.
 * In a script, "+left@10" presses at 10 ms and "-left@20" releases; "+left2@10" is a second key for it.
 */
function rig({ rules: ownRules = {}, start = 0, frameMs = 1000 / 60, ...tuning } = {}) {
  const ruleset = { rules: { ...RULES, ...ownRules }, tables: TABLES };
  const board = blankBoard(true);
  const actions = [];
  const deal = () => {
    while (!board.end && board.next.length < 3) feed(board, ruleset.rules, LETTERS.indexOf("T"));
  };
  const round = {
    ...ruleset,
    seat: 0,
    board: () => board,
    startsIn: (time) => start - time,
    advance(time) {
      for (deal(); !board.end && board.tick < Math.floor(((time - start) * 60) / 1000); deal())
        step(board, ruleset);
    },
    act(action, time) {
      actions.push(`${action}@${time}`);
      round.advance(time);
      apply(board, ruleset, action);
    },
  };
  const placements = [];
  const handling = new Handling(
    round,
    () => ({ ...DEFAULT_PREFS, ...tuning }),
    (placement) => placements.push(placement),
  );
  let frame = 0;
  const drawUntil = (time) => {
    for (; frame * frameMs <= time; frame++) {
      handling.advance(frame * frameMs);
      round.advance(frame * frameMs);
    }
  };
  function play(script, until = 2000) {
    for (const [, sign, control, key, time] of script.matchAll(/([+-])([a-z]+)(\d?)@([\d.]+)/g)) {
      drawUntil(Number(time));
      if (sign === "+") handling.press(control + key, control, Number(time));
      else handling.release(control + key, Number(time));
    }
    drawUntil(until);
    handling.advance(until);
    return actions.join(" ");
  }
  return { board, round, handling, play, placements };
}

describe("moving", () => {
  test.each([
    ["a press moves once, at once", {}, "+left@10 -left@176", "left@10"],
    [
      "it repeats after DAS, every ARR, up to the wall",
      {},
      "+right@10",
      "right@10 right@177 right@210 right@243",
    ],
    ["DAS and ARR are settings", { das: 50, arr: 5 }, "+left@10", "left@10 left@60 left@65"],
    ["ARR keeps its fractions", { das: 50, arr: 2.5 }, "+right@10", "right@10 right@60 right@63 right@65"],
    ["an ARR of 0 goes to the wall", { arr: 0 }, "+left@10", "left@10 left_wall@177"],
    ["a DAS of 0 does not wait", { das: 0, arr: 0 }, "+left@10", "left@10 left_wall@10"],
    ["a release stops the repeat", {}, "+right@10 -right@209", "right@10 right@177"],
    ["a key that is down cannot be pressed again", {}, "+left@10 +left@50 -left@100", "left@10"],
    ["a second key is a new press", {}, "+left@10 +left2@50 -left@60 -left2@100", "left@10 left@50"],
    [
      "a press against the wall sends nothing",
      { arr: 0 },
      "+left@0 -left@200 +left@300",
      "left@0 left_wall@167",
    ],
    [
      "the latest direction wins",
      {},
      "+right@0 +left@100 -right@310 -left@320",
      "right@0 left@100 left@267 left@300",
    ],
    [
      "releasing it resumes the other, still charged",
      {},
      "+right@0 +left@180 -left@250 -right@320",
      "right@0 right@167 left@180 right@283 right@316",
    ],
    [
      "an uncharged direction resumes its wait",
      {},
      "+right@0 +left@20 -left@40 -right@170",
      "right@0 left@20 right@167",
    ],
    [
      "a charged DAS carries over to the next piece",
      {},
      "+left@0 +hard@500",
      "left@0 left@167 left@200 hard@500 left@500 left@533 left@566",
    ],
    [
      "and to a piece out of hold",
      { arr: 0 },
      "+left@0 +hold@500",
      "left@0 left_wall@167 hold@500 left_wall@500",
    ],
    [
      "a turn that makes room is followed up",
      { arr: 0 },
      "+left@0 +cw@300",
      "left@0 left_wall@167 cw@300 left_wall@300",
    ],
  ])("%s", (_, settings, script, expected) => {
    expect(rig(settings).play(script)).toBe(expected);
  });

  test.each([0, 33])(
    "with an ARR of %i, a charged DAS slides into a gap that it falls past for one tick",
    (arr) => {
      const { board, play } = rig({ arr, das: 20, frameMs: 100, rules: { gravity_rate: 1_000_000 } });
      for (let y = 0; y < 24; y++) if (y !== 8) board.cells.fill(GARBAGE, y * MAX_WIDTH, y * MAX_WIDTH + 3);
      expect(play("+left@0", 400)).toBe(`${arr ? "left" : "left_wall"}@184`);
      expect(board.piece.x).toBe(2);
    },
  );

  test("releasing everything stops the repeat", () => {
    const { handling, play } = rig();
    play("+right@0 +soft@160", 170);
    handling.releaseAll();
    expect(play("")).toBe("right@0 soft@160 right@167");
  });

  test("a tap never repeats, even without DAS", () => {
    const { handling, play } = rig({ das: 0, arr: 0, softDrop: "instant" });
    handling.tap("left", 0);
    handling.tap("soft", 5);
    expect(play("")).toBe("left@0 soft@5");
  });

  test("a repeat that the round puts off is sent at most once a tick", () => {
    const { round, play } = rig({ das: 0, arr: 0 });
    const times = [];
    round.act = (action, time) => action === "left_wall" && times.push(time);
    play("+left@0", 40);
    expect(times).toEqual([0, 17, 34]);
  });
});

describe("DAS cut", () => {
  test.each([
    ["a turn", "+right@0 +cw@180 -right@290", "right@0 right@167 cw@180 right@280"],
    ["a spawn", "+right@0 +hard@180 -right@290", "right@0 right@167 hard@180 right@280"],
    ["a hold", "+right@0 +hold@180 -right@290", "right@0 right@167 hold@180 right@280"],
  ])("pauses the repeat after %s", (_, script, expected) => {
    expect(rig({ dasCut: 100 }).play(script)).toBe(expected);
  });

  test("pauses it after a piece that locked by itself", () => {
    const { play } = rig({ dasCut: 100, arr: 0, softDrop: "instant" });
    expect(play("+left@0 +soft@200 -soft@210", 900)).toBe(
      "left@0 left_wall@167 soft@200 sonic@200 left_wall@800",
    );
  });

  test("does not delay a press", () => {
    expect(rig({ dasCut: 100 }).play("+cw@0 +left@10 -left@20")).toBe("cw@0 left@10");
  });
});

describe("DAS cancel", () => {
  test.each([
    [
      "makes the older direction charge again",
      "+right@0 +left@180 -left@250 -right@420",
      "right@0 right@167 left@180 right@417",
    ],
    ["spares the direction that leads", "+right@0 +left@20 -right@100 -left@190", "right@0 left@20 left@187"],
  ])("%s", (_, script, expected) => {
    expect(rig({ dasCancel: true }).play(script)).toBe(expected);
  });
});

describe("early turn and early hold", () => {
  const both = (mode) => ({ earlyTurn: mode, earlyHold: mode });

  test.each([
    ["off", "cw@0 hard@50"],
    ["tap", "cw@0 hard@50"],
    ["hold", "cw@0 hard@50 cw@50"],
  ])("%s: a turn that is still held at a drop gives %s", (mode, expected) => {
    expect(rig(both(mode)).play("+cw@0 +hard@50 -cw@60")).toBe(expected);
  });

  test.each([
    ["off", ""],
    ["tap", "hold@1000 ccw@1000"],
    ["hold", ""],
  ])("%s: taps in the countdown give %j", (mode, expected) => {
    expect(rig({ start: 1000, ...both(mode) }).play("+ccw@100 -ccw@150 +hold@200 -hold@250")).toBe(expected);
  });

  test.each(["tap", "hold"])("%s: a key that is held through the countdown acts once", (mode) => {
    expect(rig({ start: 1000, ...both(mode) }).play("+hold@100 +flip@200")).toBe("hold@1000 flip@1000");
  });

  test.each([
    [
      "holds first, and turns the piece that comes",
      both("hold"),
      "+hold@0 +cw@10 +hard@50",
      "hold@0 cw@10 hard@50 hold@50 cw@50",
    ],
    ["turns a piece out of hold", both("hold"), "+cw@0 +hold@50", "cw@0 hold@50 cw@50"],
    [
      "is a setting for each",
      { earlyHold: "hold" },
      "+hold@0 +cw@10 +hard@50",
      "hold@0 cw@10 hard@50 hold@50",
    ],
    [
      "turns before a charged DAS moves",
      { ...both("hold"), arr: 0 },
      "+cw@0 +left@0 +hard@300",
      "cw@0 left@0 left_wall@167 hard@300 cw@300 left_wall@300",
    ],
    [
      "follows a piece that locked by itself",
      { ...both("hold"), softDrop: "instant" },
      "+cw@0 +soft@0 -soft@1",
      "cw@0 soft@0 sonic@0 cw@500",
    ],
  ])("a held key %s", (_, settings, script, expected) => {
    expect(rig(settings).play(script)).toBe(expected);
  });

  test("a tap waits for a piece that is late", () => {
    const { round, play } = rig(both("tap"));
    const { advance } = round;
    round.advance = () => {};
    expect(play("+cw@10 -cw@20", 100)).toBe("");
    round.advance = advance;
    expect(play("")).toBe("cw@101");
  });

  test("a tap in a pause does not turn the piece that is in play", () => {
    const { round, play } = rig(both("tap"));
    play("", 100);
    round.startsIn = (time) => 900 - time;
    expect(play("+cw@200 -cw@250")).toBe("");
  });
});

describe("the presses that placed a piece", () => {
  test.each([
    ["leave out the drop", {}, "+hard@0", [0]],
    ["count each tap and turn", {}, "+left@0 -left@20 +left@40 -left@60 +cw@70 +hard@80", [3]],
    ["count a held direction once for each piece", {}, "+left@0 +hard@400 -hard@410 +hard@800", [1, 1]],
    ["start again with a hold", {}, "+cw@0 +left@5 -left@10 +hold@20 +ccw@30 +hard@40", [1]],
    ["count an early turn", { earlyTurn: "hold" }, "+cw@0 +hard@10 -hard@20 +hard@40", [1, 1]],
    ["count a soft drop once", {}, "+soft@0 -soft@300 +hard@310", [1]],
  ])("%s", (_, settings, script, presses) => {
    const { play, placements } = rig(settings);
    play(script);
    expect(placements.map((placement) => placement.presses)).toEqual(presses);
  });

  test("come with the stack from before its lock", () => {
    const { play, placements } = rig();
    play("+hard@0 -hard@10 +hard@40");
    expect(placements.map(({ index, cells }) => [index, cells.filter(Boolean).length])).toEqual([
      [0, 0],
      [1, 4],
    ]);
  });
});

describe("soft drop", () => {
  test.each([
    [
      "is 20 times gravity",
      { rules: { gravity_rate: 50_000 } },
      "soft@0 soft@17 soft@34 soft@50 soft@67 soft@84",
    ],
    [
      "takes its factor from the settings",
      { softDrop: 10, rules: { gravity_rate: 50_000 } },
      "soft@0 soft@34 soft@67",
    ],
    ["is at least 20 rows a second", { softDrop: 5, rules: { gravity_rate: 1000 } }, "soft@0 soft@50"],
    ["can be instant", { softDrop: "instant" }, "soft@0 sonic@0"],
  ])("%s", (_, settings, expected) => {
    expect(rig(settings).play("+soft@0 -soft@99", 300)).toBe(expected);
  });

  test("sends nothing once the piece rests", () => {
    expect(rig().play("+soft@0", 1300).split(" ")).toHaveLength(19);
  });
});

describe("a countdown", () => {
  test.each([
    ["charges a held direction", { arr: 0 }, "+left@100", "left@1000 left_wall@1000"],
    ["leaves the rest of the wait to a late one", { arr: 0 }, "+left@900", "left@1000 left_wall@1067"],
    ["saves up no repeats", {}, "+left@100", "left@1000 left@1033 left@1066"],
    ["keeps only the latest direction", { arr: 0 }, "+left@100 +right@200", "right@1000 right_wall@1000"],
    [
      "plays what is held, in order",
      {},
      "+hold@100 +cw@200 +soft@300 -soft@1060",
      "hold@1000 cw@1000 soft@1000 soft@1050",
    ],
    ["forgets what was let go", {}, "+hard@100 -hard@200 +left@300 -left@999", ""],
  ])("%s", (_, settings, script, expected) => {
    expect(rig({ start: 1000, ...settings }).play(script)).toBe(expected);
  });

  test("nothing happens during a pause, and what has acted does not act again after it", () => {
    const { round, play } = rig();
    play("+hard@0 +right@10", 100);
    round.startsIn = () => Number.POSITIVE_INFINITY;
    play("", 500);
    round.startsIn = (time) => 900 - time;
    expect(play("", 940)).toBe("hard@0 right@10 right@900 right@933");
  });
});

describe("hard drop", () => {
  test.each(["hard", "cw", "ccw", "flip", "hold"])("%s never repeats", (control) => {
    expect(rig({ das: 0 }).play(`+${control}@10`)).toBe(`${control}@10`);
  });

  // The piece lands at 0 ms, so the timer locks it at 500 ms.
  test.each([
    [499, true],
    [500, false],
    [616, false],
    [617, true],
  ])("is ignored for 7 ticks after the timer locked a piece: at %i ms, taken is %s", (time, taken) => {
    for (const frameMs of [7, 33, 400]) {
      const actions = rig({ softDrop: "instant", frameMs }).play(`+soft@0 -soft@1 +hard@${time}`);
      expect(actions.includes("hard")).toBe(taken);
    }
  });

  test("is taken at once without safe lock", () => {
    expect(rig({ softDrop: "instant", safeLock: false }).play("+soft@0 -soft@1 +hard@500")).toContain(
      "hard@500",
    );
  });

  test("is taken right after another", () => {
    expect(rig().play("+hard@0 -hard@10 +hard@20")).toBe("hard@0 hard@20");
  });
});

describe("time", () => {
  test("an event from before the last frame acts at once and repeats from its own time", () => {
    const { handling, play } = rig({ frameMs: 50 });
    play("", 100);
    handling.press("key", "left", 90);
    expect(play("")).toBe("left@100 left@257 left@290");
  });

  test("a frame from before the last event changes nothing", () => {
    const { handling, play } = rig();
    play("+left@0", 170);
    handling.advance(160);
    expect(play("")).toBe("left@0 left@167 left@200");
  });

  test("a tap that falls between two slow frames does not repeat", () => {
    expect(rig({ frameMs: 500 }).play("+left@10 -left@60 +cw@70 +right@80 -right@90")).toBe(
      "left@10 cw@70 right@80",
    );
  });

  test.each([1, 2, 3, 4, 5, 6, 7, 8])(
    "random play %i gives the same actions at 30, 60 and 144 Hz",
    (seed) => {
      let state = seed;
      const random = (n) => {
        state = (state * 48271) % 2147483647;
        return state % n;
      };
      const settings = {
        das: random(200),
        arr: random(3) * 15,
        dasCut: random(40),
        rules: { gravity_rate: 300_000 },
      };
      const events = Array.from(
        { length: 200 },
        (_, i) => `${"+--"[random(3)]}${CONTROLS[random(8)]}@${i * 25 + random(200) / 10}`,
      );
      const [slow, ...others] = [30, 60, 144].map((hz) =>
        rig({ ...settings, frameMs: 1000 / hz }).play(events.join(" "), 6000),
      );
      expect(slow.split(" ").length).toBeGreaterThan(20);
      expect(others).toEqual([slow, slow]);
    },
  );
});

test("a drop that had to wait for the next tick is not taken for a piece that locked by itself", () => {
  const ruleset = plainRuleset();
  const prediction = new Prediction(ruleset, dealtBoard(ruleset, "TIOJLSZTIOJL"));
  const round = {
    ...ruleset,
    seat: 0,
    board: () => prediction.board,
    startsIn: () => 0,
    advance: (time) => prediction.advance(Math.floor((time * 60) / 1000)),
    act: (action) => prediction.act(action),
  };
  const handling = new Handling(round, () => DEFAULT_PREFS);
  for (const time of [100, 101, 160]) handling.tap("hard", time);
  expect(prediction.board.pieces).toBe(3);
});
