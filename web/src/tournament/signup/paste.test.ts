import { expect, test } from "vitest";
import { readPasted, sift } from "./paste";

function namesIn(text: string) {
  const { columns, likeliest } = readPasted(text);
  return columns[likeliest]?.names ?? [];
}

test.each([
  ["lines", "Ann\nBob Lee\n\n  Cy \n"],
  ["a Windows file", "\uFEFFAnn\r\nBob\u00A0Lee\r\nCy\r\n"],
  ["a column with its heading", "Name\nAnn\nBob Lee\nCy"],
  ["cells with seeds", "1\tAnn\t1900\n2\tBob Lee\t1500\n3\tCy\t"],
  ["cells with addresses", "ann@example.org\tAnn\nbob@example.org\tBob Lee\ncy@example.org\tCy"],
  [
    "a form's answers",
    "Timestamp\tName\tNickname?\n1/2/2027 9:00\tA\tAnn\n1/2/2027 9:05\tB\tBob Lee\n\tC\tCy",
  ],
  ["an unknown heading among known ones", "Seed,Who\n1,Ann\n2,Bob Lee\n3,Cy"],
  ["a row of cells", "Ann\tBob Lee\tCy\n"],
  ["CSV", 'player,team\nAnn,"Red, White"\n"Bob Lee",Blue\nCy,'],
  ["CSV from a European spreadsheet", "sep=;\nSeed;Player\n1;Ann\n2;Bob Lee\n3;Cy\n;"],
  ["a cell with a line break", 'Ann\tx\n"Bob\nLee"\ty\nCy\tz'],
  ["lines that end in commas", "Ann,\nBob Lee,\nCy"],
  ["a numbered list", "1. Ann\n2) Bob Lee\n3.Cy"],
  ["a list with an introduction", "Playing tonight:\n- Ann\n* Bob Lee\n• @Cy"],
  ["a sentence", "Ann, Bob Lee and Cy"],
  ["a sentence with a serial comma", "Ann, Bob Lee, and Cy"],
  ["mentions", "@Ann @Bob Lee @Cy"],
  ["a table in Markdown", "| Seed | Name |\n|---|:--|\n| 1 | Ann |\n| 2 | Bob Lee |\n| 3 | Cy |"],
  ["a chat's log", "[19:02] Ann: me!\n[19:03] <Bob Lee> in, too\n[19:03] Ann: gl\n[7:04 PM]Cy: +1"],
  [
    "an exported chat",
    "30/12/2026, 19:02 - Ann: me\nplease\n[30.12.26, 19:03:10] Bob Lee: in\n[19:04] Cy: yes",
  ],
  [
    "messages under their authors",
    "Ann — Today at 19:02\nme\nBob Lee — 7:03 PM\nin\nCy — 30/12/2026 19:04\n+1",
  ],
])("it reads %s", (_, text) => {
  expect(namesIn(text)).toEqual(["Ann", "Bob Lee", "Cy"]);
});

test("it leaves alone the names that only look like a list's marks", () => {
  const names = ["Lee, Bob", '"Ace" Ann', "2pac", "1337", "-dash-", "3.14", "a|b", "Player", "Q and A"];
  expect(namesIn(names.join("\n"))).toEqual(names);
  expect(namesIn("Player")).toEqual(["Player"]);
  expect(namesIn(" \n")).toEqual([]);
});

test("it offers every column, by its heading", () => {
  expect(readPasted("Team\tName\nRed\tAnn").columns).toEqual([
    { label: "Team", names: ["Red"] },
    { label: "Name", names: ["Ann"] },
  ]);
});

test("it sets aside what the server would refuse", () => {
  const family = "👨‍👩‍👧".repeat(5);
  const long = "x".repeat(25);
  expect(sift(["ANN", "Bob", "b\u200Bob", "\u200B", long, family, "Cy"], ["Ann"], 2)).toEqual({
    fresh: ["Bob", family],
    skipped: [
      { name: "ANN", why: "already listed" },
      { name: "b\u200Bob", why: "already listed" },
      { name: long, why: "over 24 characters" },
      { name: "Cy", why: "no place left" },
    ],
  });
});
