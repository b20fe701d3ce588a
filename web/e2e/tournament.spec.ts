import { readFile } from "node:fs/promises";
import type { Page } from "@playwright/test";
import { expect, test } from "./support/fixtures";
import { button, copiedPath, dialog } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shotAtBothSizes } from "./support/inspect";
import { Player } from "./support/player";
import * as cup from "./support/tournament";
import { expectPhase, ready } from "./support/visit";

const NAMES = ["Ada", "Ben", "Cy", "Di", "Eve", "Fay", "Gus", "Hal"];
/** Eight pages draw at once. */
const TINY = { viewport: { width: 640, height: 480 } };

test.use({ ...SMALL_WINDOW, restartable: true });

type Entrant = cup.Entrant & { player: Player };

async function finish(winner: Entrant, loser: Entrant) {
  await loser.player.topOut();
  await Promise.all([cup.comeBack(winner.page), cup.comeBack(loser.page)]);
}

async function beat(winner: Entrant, loser: Entrant) {
  await cup.meet(winner, loser);
  await finish(winner, loser);
}

/** Returns a way to count the notes that a page sounds from now on. */
async function listen(page: Page) {
  const heard = await page.evaluateHandle(() => {
    const heard = { notes: 0 };
    const { start } = OscillatorNode.prototype;
    OscillatorNode.prototype.start = function (when) {
      heard.notes++;
      start.call(this, when);
    };
    return heard;
  });
  return () => heard.evaluate(({ notes }) => notes);
}

test("eight entrants play a double elimination, through a no-show, a correction and a crash", async ({
  page: organiser,
  server,
  newPerson,
}) => {
  test.slow();
  await cup.create(organiser, { Name: "Friday Cup", Format: "Double elimination", "No-show time": "10" });
  const url = server.url + (await copiedPath(organiser, "Copy link"));
  const entrants: Entrant[] = [];
  for (const name of NAMES) {
    const page = await newPerson(TINY);
    entrants.push({ name, page, player: new Player(page) });
    await cup.signUp(page, url, name);
  }
  const [ada, ben, cy, di, eve, fay, gus, hal] = entrants;

  await test.step("the start calls everybody, even from a warm-up", async () => {
    await expect(cup.entrantNames(organiser)).toHaveText(NAMES);
    const notes = await listen(hal.page);
    await button(ben.page, "Warm up").click();
    await expect(ben.page.locator(".stage")).toBeVisible();
    await cup.start(organiser);
    for (const { page } of entrants) await expect(page).toHaveTitle(/Your match is ready/);
    await expect.poll(notes).toBeGreaterThan(0);
    await shotAtBothSizes(hal.page, "tournament-called");
    await shotAtBothSizes(ben.page, "tournament-warm-up");
  });

  await test.step("Hal does not come, and loses by the clock", async () => {
    await cup.answerCall(ada.page, "Hal");
    await expect(ada.page.getByRole("heading", { level: 1 })).toHaveText("Friday Cup · Winners' round 1");
    await expect(ada.page).not.toHaveTitle(/Your match is ready/);
    await shotAtBothSizes(ada.page, "tournament-lobby");
    await expect(ada.page.getByText("Ready starts your opponent’s clock")).toBeVisible();
    await ready(ada.page);
    await expect(ada.page.getByText("Ready starts your opponent’s clock")).toBeHidden();
    await expect(ada.page.getByText(/Hal loses in .* unless they come/)).toBeVisible();
    await Promise.all([beat(ben, gus), beat(cy, fay), beat(di, eve)]);
    await expect(cup.card(organiser, "Winners' round 1", "Hal")).toContainText(/Forfeit.*Ada\s+won/);
    // Her page brings her back by itself.
    await expect(cup.ownEntry(ada.page)).toContainText("against Di");
  });

  await test.step("a correction says what it undoes, and calls the right entrants", async () => {
    await cup.answerCall(ada.page, "Di");
    await expect(cup.card(organiser, "Losers' round 1", "Eve")).toContainText(/Called|Nobody came/);
    await cup.card(organiser, "Winners' round 1", "Di").click();
    await shotAtBothSizes(organiser, "tournament-match-tools");
    await cup.propose(organiser, "Eve", "Correct the result");
    await expect(dialog(organiser).getByRole("listitem")).toHaveText([
      /Hal against Eve: its room closes/,
      /Ada against Di: its room closes/,
    ]);
    await shotAtBothSizes(organiser, "tournament-undoes");
    await expectAccessible(organiser);
    await expect(button(ada.page, /^Ready/)).toBeVisible();
    await cup.agree(organiser, "Correct the result");
    await expect(cup.card(organiser, "Winners' round 1", "Di")).toContainText(/Awarded.*Eve\s+won/);
  });

  await test.step("a match that is being played and watched outlives its server", async () => {
    await cup.meet(ada, eve);
    const fan = await newPerson(TINY);
    await fan.goto(url);
    await expect(cup.card(fan, "Winners' round 2", "Ada")).toContainText("Live");
    await shotAtBothSizes(fan, "tournament-running");
    await shotAtBothSizes(organiser, "tournament-organising");
    await cup.card(fan, "Winners' round 2", "Ada").click();
    await expectPhase(fan, "playing");
    // A crash may lose the last 2 s.
    await eve.player.frames.until(() => eve.player.frames.own?.tick > 150);

    await server.stop("SIGKILL");
    await expect(organiser.getByText("Reconnecting by itself")).toBeVisible();
    await expect(eve.page.getByText("Reconnecting by itself")).toBeVisible();
    await server.start();
    for (const page of [organiser, eve.page, ada.page, fan]) {
      await expect(page.getByText("Reconnecting by itself")).toBeHidden();
    }
    await expectPhase(eve.page, "playing");
    await finish(ada, eve);
    await cup.comeBack(fan);
    await fan.close();
  });

  await test.step("the rest is played out, with a reset of the final", async () => {
    await Promise.all([beat(ben, cy), beat(di, hal), beat(fay, gus)]);
    await expect(cup.ownEntry(hal.page)).toContainText("You have played your last match");
    // She can still be called, so a finished match opens beside her page.
    const [summary] = await Promise.all([
      fay.page.waitForEvent("popup"),
      cup.card(fay.page, "Losers' round 1", "Fay").and(fay.page.locator("[data-state=over]")).click(),
    ]);
    await expect(summary.getByRole("heading", { level: 1 })).toContainText("Fay");
    await summary.close();
    await Promise.all([beat(ada, ben), beat(cy, di), beat(eve, fay)]);
    await beat(cy, eve);
    await beat(ben, cy);
    await beat(ben, ada);
    await beat(ada, ben);
    await expect(cup.ownEntry(ada.page)).toContainText("You won the tournament!");
    await expect(cup.ownEntry(eve.page)).toContainText("You finished 4th.");
  });

  await test.step("the standings, their file and the matches' pages remain", async () => {
    const { page } = gus;
    await page.reload();
    await expect(page.getByRole("list", { name: "Podium" })).toHaveText("1st Ada2nd Ben3rd Cy");
    await shotAtBothSizes(page, "tournament-over");
    await expectAccessible(page);
    await page.getByRole("radio", { name: "Standings" }).check();
    const places = await cup.placings(page);
    expect(places.toSorted()).toEqual(["1 Ada", "2 Ben", "3 Cy", "4 Eve", "5 Di", "5 Fay", "7 Gus", "7 Hal"]);
    await shotAtBothSizes(page, "tournament-standings");

    const [file] = await Promise.all([
      page.waitForEvent("download"),
      cup.link(page, "Standings as CSV").click(),
    ]);
    const lines = (await readFile(await file.path(), "utf8")).trim().split("\n");
    expect(lines.slice(1).map((line) => line.split(",", 2).join(" "))).toEqual(places);

    await page.getByRole("radio", { name: "Bracket" }).check();
    await cup.card(page, "Grand final reset").click();
    await expect(page.getByRole("heading", { level: 1 })).toContainText("Ada");
    await cup.link(page, "The tournament").click();
    await expect(page.getByRole("heading", { level: 1 })).toHaveText("Friday Cup");
  });
});
