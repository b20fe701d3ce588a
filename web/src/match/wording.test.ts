import { expect, test } from "vitest";
import { setShowsFigures } from "../screens/game/figures";
import { versusColumns } from "./columns";
import { ranking } from "./sides";
import { howItEnded, matchName, verdict } from "./wording";

function match(ending, players, mode = "match") {
  const score = players.map((player, seat) => ({ seat, name: "ABCD"[seat], wins: 0, won: false, ...player }));
  const winners = score.filter(({ won }) => won).map(({ seat }) => seat);
  return { ending, score, winners, rounds: ["one", "two"], settings: { mode } };
}

const TEAMS = [{ team: 1, wins: 1 }, { team: 2 }, { team: 1, wins: 1 }, { team: 2, wins: 2, won: true }];

test.each([
  [match("won", [{}, { won: true }]), "Duel", "B wins", "in 2 rounds"],
  [match("won", [{}, { won: true, name: "" }]), "Duel", "Deleted player wins", "in 2 rounds"],
  [match("awarded", TEAMS), "2 vs 2", "Team 2 wins", "Awarded by the host"],
  [match("forfeit", [{ won: true }, {}]), "Duel", "A wins", "the other side left"],
  [match("forfeit", [{ won: true }, {}, {}]), "3 players", "A wins", "every other side left"],
  [{ ...match("forfeit", [{ won: true }, {}]), rounds: [], fixture: {} }, "Duel", "A wins", "did not come"],
  [match("drawn", [{}, {}]), "Duel", "Draw", "Nobody won"],
  [match("ended", [{}, {}]), "Duel", "No winner", "stopped"],
  [match("reopened", [{}, {}]), "Duel", "Result taken back", "played on"],
  [match("won", [{ won: true }], "sprint"), "Sprint", "Sprint complete", "reached its goal"],
  [match("drawn", [{}], "classic"), "Classic", "Game over", "has ended"],
])("a match is put into words (%#)", (stored, name, headline, ending) => {
  expect([matchName(stored), verdict(stored)]).toEqual([name, headline]);
  expect(howItEnded(stored)).toContain(ending);
});

const places = (stored) => ranking(stored).map(({ name, place }) => name + place);

test("the winner is first whatever the score, and equals share a place", () => {
  expect(places(match("forfeit", [{ wins: 1 }, {}, { won: true }, { wins: 1 }]))).toEqual([
    "C1",
    "A2",
    "D2",
    "B4",
  ]);
});

test("somebody who left is placed with their team", () => {
  expect(places(match("won", TEAMS))).toEqual(["B1", "D1", "A2", "C2"]);
});

test("nobody is placed where nobody won anything", () => {
  expect(places(match("ended", [{}, {}]))).toEqual(["A0", "B0"]);
});

test("a match has no rates until figures are asked for", () => {
  setShowsFigures(false);
  expect(versusColumns().map(([heading]) => heading)).toEqual(["Lines", "Time"]);
});

test("figures are totals divided, and nothing is divided by nought", () => {
  setShowsFigures(true);
  const shown = (figures) => versusColumns().map(([, value]) => value(figures));
  expect(
    shown({ ticks: 7200, pieces: 180, attack: 45, lines: 70, garbage_cleared: 15, largest_spike: 9 }),
  ).toEqual(["1.50", "22.5", "0.25", "50.0", 9, "70", "2:00.00"]);
  expect(shown({ ticks: 0, pieces: 0, attack: 0, lines: 0, garbage_cleared: 0, largest_spike: 0 })).toEqual([
    "0.00",
    "0.0",
    "0.00",
    "0.0",
    0,
    "0",
    "0:00.00",
  ]);
});

test("what an older round did not count is not shown as 0", () => {
  setShowsFigures(true);
  const old = { ticks: 7200, pieces: 180, attack: 45, lines: 70, score: 0 };
  const dashes = versusColumns().filter(([, value]) => value(old) === "–");
  expect(dashes.map(([heading]) => heading)).toEqual(["VS", "Spike"]);
});
