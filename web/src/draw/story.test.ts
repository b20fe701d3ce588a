import { describe, expect, test } from "vitest";
import { blankBoard } from "../engine/state";
import { Director } from "./director";
import { Story } from "./story";

const T = { kind: 6, rot: 0, x: 3, y: 18 };
const LOCK = {
  piece: { ...T, y: 2 },
  cleared: 0,
  spin: "none",
  back_to_back: false,
  perfect: false,
  combo: 0,
};

/** A round whose boards the test sets by hand. `change` returns what the story makes of it. */
function stage(seats = 2, start = {}) {
  const players = Array.from({ length: seats }, (_, seat) => ({
    seat,
    id: `id${seat}`,
    name: `P${seat}`,
    wins: 0,
  }));
  const boards = players.map(() => ({ ...blankBoard(false), piece: T, ...start }));
  const round = { players, seat: 0, wait: 0, board: (seat) => boards[seat], startsIn: () => round.wait };
  const story = new Story(round);
  const first = story.update(0);
  const change = (fields, seat = 0, now = 0) => {
    boards[seat] = { ...boards[seat], ...fields };
    return story.update(now);
  };
  return { round, story, first, change };
}

const types = (news) => news.map((happening) => happening.type);

describe("events", () => {
  test("a board that is first seen in mid-game tells nothing", () => {
    expect(stage(2, { pieces: 2, sent: 9, pending: 4, last: LOCK, end: "top_out" }).first).toEqual([]);
  });

  test.each([
    ["move", { piece: { ...T, x: 4 } }],
    ["turn", { piece: { ...T, rot: 1, x: 4 } }],
    ["hold", { piece: { ...T, kind: 1 }, hold: 6 }],
    ["incoming", { pending: 3 }],
    ["out", { end: "block_out", piece: null }],
    ["finish", { end: "finished", piece: null }],
  ])("%s is told once", (type, fields) => {
    const { change } = stage();
    expect(types(change(fields))).toEqual([type]);
    expect(change({})).toEqual([]);
  });

  test("falling is no event", () => {
    expect(stage().change({ piece: { ...T, y: 17 } })).toEqual([]);
  });

  test("a lock says how far it fell and what rose, and risen rows are not new garbage", () => {
    const { change } = stage(2, { pending: 3 });
    expect(change({ pieces: 1, last: LOCK, received: 3, pending: 0 })).toMatchObject([{ fell: 16, rose: 3 }]);
  });

  test("rows to dig that rise with a clear are not an attack", () => {
    const { change } = stage(1, { received: 10 });
    expect(types(change({ pieces: 1, last: { ...LOCK, cleared: 1 }, received: 11 }))).toEqual(["lock"]);
  });

  test("garbage that comes after a double cancel is told whole", () => {
    const { change } = stage(2, { pending: 8 });
    expect(types(change({ pieces: 1, last: { ...LOCK, cleared: 15 }, attack: 4, pending: 0 }))).toEqual([
      "lock",
    ]);
    expect(change({ pending: 3 })).toMatchObject([{ type: "incoming", rows: 3 }]);
  });

  test("a prediction that is undone and made again is told once", () => {
    const { change, story } = stage(2, { pending: 1, target: 1 });
    const locked = { pieces: 1, last: { ...LOCK, cleared: 15 }, attack: 4, sent: 3, pending: 0 };
    expect(types(change(locked))).toEqual(["lock", "attack"]);
    expect(change({ pieces: 0, last: null, attack: 0, sent: 0, pending: 1 })).toEqual([]);
    expect(change(locked)).toEqual([]);
    expect(story.flights).toMatchObject([{ from: 0, to: 1, rows: 3 }]);
    expect(types(change({ pieces: 2 }))).toEqual(["lock"]);
  });

  test("a death that is undone and made again is told once", () => {
    const { change } = stage();
    const dead = { pieces: 1, last: LOCK, end: "block_out" };
    expect(types(change(dead))).toEqual(["lock", "out"]);
    change({ pieces: 0, end: "" });
    expect(change(dead)).toEqual([]);
  });

  test.each([50, 0])("a leap from piece 20 to %i tells nothing, and play goes on from there", (pieces) => {
    const { change } = stage(2, { pieces: 20, sent: 10, attack: 10 });
    expect(change({ pieces, sent: pieces, attack: pieces, pending: 5, last: LOCK })).toEqual([]);
    expect(types(change({ pieces: pieces + 1 }))).toEqual(["lock"]);
  });

  test("a knockout goes to whoever hit last, unless the player left", () => {
    const { change, story } = stage(3);
    change({ end: "top_out", hit_by: 0 }, 1);
    change({ end: "forfeit", hit_by: 0 }, 2);
    expect(story.feed.map(({ victim, by }) => [victim.name, by?.name])).toEqual([
      ["P2", undefined],
      ["P1", "P0"],
    ]);
    expect(story.living).toMatchObject([{ knockouts: 1 }]);
  });

  test.each([
    ["a start", [2900, 2100, 1990, 2010, 1980, 900, -5, 3, -20], [3, 2, 1, 0]],
    ["a pause and a resume", [0, Infinity, 900, 0], [1, 0]],
    ["a pause in the countdown", [900, Infinity, 1900, 900, 0], [1, 2, 1, 0]],
  ])("the countdown of %s tells each number once", (_, waits, counts) => {
    const { round, change } = stage();
    const told = waits.flatMap((wait) => {
      round.wait = wait;
      return change({});
    });
    expect(told.map((happening) => happening.count)).toEqual(counts);
  });
});

test("newer wins count for the same player only, not for another who has taken the seat", () => {
  const { story } = stage();
  story.rescore([
    { seat: 0, id: "id0", wins: 2 },
    { seat: 1, id: "newcomer", wins: 5 },
  ]);
  expect(story.living.map(({ player }) => player.wins)).toEqual([2, 0]);
});

describe("the director", () => {
  const PLAYER = { kind: "player" };

  test("features the pick, the target and the attackers of a crowd", () => {
    const { story, change } = stage(20);
    const director = new Director(story);
    change({ target: 7 });
    change({ target: 0 }, 12);
    change({ sent: 9 }, 3);
    expect(director.choose(PLAYER, 0)).toEqual({ main: 0, featured: [7, 12, 3] });
    director.pick(15);
    expect(director.choose(PLAYER, 1).featured).toEqual([15, 7, 12]);
  });

  test("follows the leader, without jumping at each attack", () => {
    const { story, change } = stage(4);
    const director = new Director(story);
    const leader = (now) => director.choose({ kind: "follow", seat: "leader" }, now).main;
    change({ sent: 2 }, 2);
    expect(leader(0)).toBe(2);
    change({ sent: 6 }, 3);
    expect([leader(100), leader(5000)]).toEqual([2, 3]);
  });

  test.each([
    [4, 1],
    [2, 0],
  ])("in a round of %i, shows a player who is out seat %i after a moment", (seats, watched) => {
    const { story, change } = stage(seats);
    const director = new Director(story);
    change({ end: "top_out" });
    expect([100, 5000].map((now) => director.choose(PLAYER, now).main)).toEqual([0, watched]);
  });
});

test("attacks within a second of each other add up to a spike, and a big one strikes its target", () => {
  const { round, story, change } = stage();
  let [pieces, sent] = [0, 0];
  const attack = (tick: number, rows: number) => {
    round.tick = tick;
    pieces++;
    sent += rows;
    change({ pieces, sent, target: 1, last: { ...LOCK, cleared: 1, attack: rows } });
    return story.tracks.get(0).lock;
  };
  const first = attack(10, 2);
  expect(story.tracks.get(1).struck).toBeUndefined();
  const second = attack(70, 4);
  expect([first.spike, second.spike, attack(131, 1).spike]).toEqual([2, 6, 1]);
  expect(second.might).toBeGreaterThan(first.might);
  expect(story.tracks.get(1).struck).toMatchObject({ rows: 4 });
});
