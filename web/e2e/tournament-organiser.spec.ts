import { expect, test } from "./support/fixtures";
import { button, closeDialog, confirm, copiedPath, dialog, fieldOf } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot, shotAtBothSizes } from "./support/inspect";
import { Player } from "./support/player";
import * as cup from "./support/tournament";
import { expectPhase } from "./support/visit";
import { recordTexts } from "./support/words";

test.use(SMALL_WINDOW);

test("the organiser holds a round, decides an empty match, disqualifies, readmits and ends", async ({
  page,
  newPerson,
}) => {
  await cup.create(page, { Name: "Cup", "No-show time": "10" });
  await cup.list(page, ["Ann", "Bob", "Cy", "Di"]);
  await cup.start(page);
  await button(page, "Hold Final").click();

  const ann = await newPerson();
  await ann.goto(page.url());
  await ann.getByText("Claim your name").click();
  await ann.getByLabel("Are you on the list?").selectOption("Ann");
  await button(ann, "Claim this name").click();
  await expect(ann.locator(".call")).toContainText("against Di.");
  await cup.award(page, "Semifinals", "Ann");
  await expect(cup.ownEntry(ann)).toContainText("the winner of match 2");

  await expect(page.getByText("Neither Bob nor Cy has come")).toBeVisible();
  await expect(page).toHaveTitle(/^\(1\) Nobody came/);
  await shotAtBothSizes(page, "tournament-unattended");
  await button(page, "Decide match 2").click();
  await cup.field(page, "Rounds won by Cy").fill("3");
  await cup.field(page, "Rounds won by Bob").fill("1");
  await cup.propose(page, "Cy");
  await cup.agree(page, "Award the match");
  await expect(cup.card(ann, "Semifinals", "Cy")).toContainText(/Bob 1.*Cy 3 won/);
  await expect(cup.ownEntry(ann)).toContainText("The organiser is holding that round.");

  await button(page, "Release Final").click();
  await expect(ann.locator(".call")).toContainText("Final, against Cy.");
  await cup.card(page, "Semifinals", "Cy").click();
  await button(page, "Replay the match").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/Ann against Cy: its room closes/]);
  await cup.agree(page, "Replay the match");
  await expect(ann.locator(".call")).toBeHidden();
  await expect(ann).toHaveTitle("Cup · Rowfall");

  await cup.view(page, "Standings");
  await button(page, "Manage Bob").click();
  await button(page, "Disqualify").click();
  await expect(dialog(page)).toHaveAccessibleName("Disqualify this entrant?");
  await cup.agree(page, "Disqualify");
  await expect(cup.card(ann, "Semifinals", "Bob")).toContainText(/Walkover.*Cy\s+won/);
  await expect(ann.locator(".call")).toContainText("Final, against Cy.");
  await button(page, "Manage Bob").click();
  await button(page, "Readmit").click();
  await expect(dialog(page).getByRole("listitem")).toHaveText([/its result is dropped/, /its room closes/]);
  await cup.agree(page, "Readmit");
  await expect(cup.card(ann, "Semifinals", "Bob")).not.toContainText("Walkover");

  await confirm(ann, "Withdraw");
  await expect(page.getByRole("row", { name: "Ann" })).toContainText("Withdrew");
  await button(page, "Organiser's tools").click();
  await confirm(page, "End the tournament", "End it");
  await expect(ann.getByText("Ended early")).toBeVisible();
});

test("one caster address follows the featured match, which the organiser referees", async ({
  page,
  server,
  newPerson,
}) => {
  const url = server.url + (await cup.create(page, { Name: "Stream Cup", "First to": "2" }));
  await button(page, "Organiser's tools").click();
  const obs = await newPerson({ viewport: { width: 960, height: 540 } });
  await obs.goto(server.url + (await copiedPath(page, "Copy the caster link")));
  await closeDialog(page);
  await expect(obs.getByRole("heading")).toHaveText("Stream Cup");
  await expect(obs.getByRole("img", { name: "QR code" })).toBeVisible();
  await shot(obs, "caster-event");

  const [ann, bob] = [
    { name: "Ann", page: await newPerson() },
    { name: "Bob", page: await newPerson() },
  ];
  const loser = new Player(bob.page);
  await cup.signUp(ann.page, url, "Ann");
  await cup.signUp(bob.page, url, "Bob");
  await cup.list(page, ["Cy", "Di"]);
  await button(page, "Move Bob down").click();
  await expect(cup.entrantNames(page)).toHaveText(["Ann", "Cy", "Bob", "Di"]);
  await button(page, "Move Bob down").click();
  await expect(cup.entrantNames(page)).toHaveText(["Ann", "Cy", "Di", "Bob"]);
  await cup.start(page);
  await cup.card(page, "Semifinals", "Ann").click();
  await button(page, "Feature on the stream").click();
  await expect(obs.getByRole("main")).toContainText(/Up next.*Semifinals.*Ann.*Bob.*First to 2/);
  await shot(obs, "caster-before");

  await cup.meet(ann, bob);
  await loser.topOut();
  const sides = obs.locator(".scoreline-side");
  const isLeftmost = async (seat: number) => (await fieldOf(obs, seat)).x < (await fieldOf(obs, 1 - seat)).x;
  await expect(sides).toHaveText(["Ann 1", "Bob 0"]);
  await expect(obs.locator(".scoreline")).toContainText("Semifinals");
  await expectPhase(obs, "playing");
  expect(await isLeftmost(0)).toBe(true);
  await button(page, "Swap sides").click();
  await expect(sides).toHaveText(["Bob 0", "Ann 1"]);
  await expect.poll(() => isLeftmost(1)).toBe(true);
  await shot(obs, "caster-live");
  await expect(obs.locator("button, a, input, select")).toHaveCount(0);
  await expect(obs.locator("html")).toHaveCSS("background-color", "rgba(0, 0, 0, 0)");
  await expectAccessible(obs);

  await cup.link(page, "Referee").click();
  await button(page, "Pause").click();
  await expect(obs.getByRole("heading")).toHaveText("Paused");
  await button(page, "Resume").click();
  await expectPhase(bob.page, "playing");
  await loser.topOut();
  await expect(button(page, "Back to the bracket")).toBeVisible();
  await shotAtBothSizes(ann.page, "tournament-result");
  await cup.comeBack(page);
  await expect(obs.getByRole("main")).toContainText(/Result.*Bob.*Ann Winner0–2/);
  await shot(obs, "caster-after");

  await cup.card(page, "Final", "Winner of 2").click();
  await button(page, "Feature on the stream").click();
  await expect(obs.getByRole("main")).toContainText(/Up next.*Final.*Ann.*Winner of 2/);
  await closeDialog(page);
  await cup.award(page, "Semifinals", "Cy");
  await cup.card(page, "Final", "Cy").click();
  await cup.propose(page, "Ann");
  const posters = await recordTexts(obs, "main");
  await cup.agree(page, "Award the match");
  await expect.poll(posters).toContainEqual(expect.stringMatching(/^Result.*Final.*Ann Winner/));
  await shot(obs, "caster-final");
  await expect(obs.getByRole("list", { name: "Podium" })).toContainText("1st Ann2nd Cy");
  await shot(obs, "caster-podium");
});

test("an entrant is called until they have played, though the bracket keeps a spectator delay", async ({
  page,
  server,
  newPerson,
}) => {
  const url = server.url + (await cup.create(page, { Name: "Cup" }, { "Spectator delay": "120" }));
  const [ann, bob] = [
    { name: "Ann", page },
    { name: "Bob", page: await newPerson() },
  ];
  const loser = new Player(bob.page);
  await cup.signUp(page, url, "Ann");
  await cup.signUp(bob.page, url, "Bob");
  await cup.start(page);
  await cup.answerCall(page, "Bob");
  await button(page, "Leave").click();
  await cup.meet(ann, bob);
  await expectPhase(page, "playing");
  await page.reload();
  await expect(page.locator(".stage [data-own]")).toBeAttached();
  await expectPhase(page, "playing");
  await loser.topOut();
  await cup.comeBack(page);
  await expect(cup.ownEntry(page)).toContainText("Your result is on its way to the bracket.");
  await page.reload();
  await expect(cup.ownEntry(page)).toContainText("Your result is on its way to the bracket.");
  await expect(cup.card(page, "Final")).not.toContainText("won");
  await expect(button(page, "Warm up")).toBeVisible();
  await expect(button(page, "Withdraw")).toBeHidden();
});
