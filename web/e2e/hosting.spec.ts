import { expect, PHONE, test, WEIGHTLESS } from "./support/fixtures";
import {
  button,
  closeDialog,
  confirm,
  copiedPath,
  dialog,
  openHostTools,
  openSettings,
  turnOn,
} from "./support/hosting";
import { expectAccessible, shot } from "./support/inspect";
import { Player } from "./support/player";
import { enter, expectPhase, ready } from "./support/visit";

const field = (page, label) => dialog(page).getByLabel(label, { exact: true });

async function type(page, label, text) {
  await field(page, label).fill(text);
  await field(page, label).press("Enter");
}

test("a host changes, saves and shares settings", async ({ page, server, newOpponent, newPerson }) => {
  const room = await server.createRoom();
  await enter(page, room.host_url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  const expectSettings = (settings) => expect.poll(() => ben.last.room?.settings).toMatchObject(settings);

  await test.step("the match, with each refusal by its field", async () => {
    await openSettings(page, "Match");
    await type(page, "Teams", "4");
    await expect(field(page, "Teams")).toHaveAccessibleDescription(/Teams cannot be 4 with 2 seats/);
    await type(page, "First to", "500");
    await expect(field(page, "First to")).toHaveAccessibleDescription(/from 1 to 99 wins/);
    await shot(page, "settings-match");
    await expectAccessible(page);
    await type(page, "Seats", "4");
    await type(page, "Teams", "2");
    await type(page, "First to", "3");
    await turnOn(field(page, "Win by two"));
    await field(page, "Targeting").selectOption("Highest stack");
    await expectSettings({ seats: 4, teams: 2, first_to: 3, win_by_two: true, targeting: "weakest" });
    await expect(dialog(page).locator('[aria-invalid="true"]')).toHaveCount(0);
  });

  await test.step("the rules, and how they differ from the preset", async () => {
    await field(page, "Rules").check();
    await turnOn(field(page, "Casual"));
    await expect(field(page, "Previews")).toHaveValue("3");
    await turnOn(field(page, "Hold"));
    await type(page, "Lock delay", "1000");
    await type(page, "Starting gravity", "3");
    await expectSettings({ preset: "casual", hold: true, lock_delay: 60, gravity_rate: 50_000, first_to: 3 });
    await expect(dialog(page)).toContainText("3 rules differ");
    await expect(field(page, "Lock delay")).toHaveAccessibleDescription(/Changed from 500 ms/);
    await shot(page, "settings-rules");
  });

  await test.step("a saved set outlasts a reset and a reload", async () => {
    await field(page, "Saved").check();
    await field(page, "Name of the set").fill("Friday");
    await button(page, "Save").click();
    await field(page, "Rules").check();
    await button(page, "Reset").click();
    await expectSettings({ preset: "casual", hold: false, lock_delay: 30 });
    await page.reload();
    await openSettings(page, "Saved");
    await button(page, "Use Friday").click();
    await expectSettings({ hold: true, lock_delay: 60 });
    await expect(dialog(page)).toContainText("In use");
    await shot(page, "settings-saved");
  });

  await test.step("a link gives another host the same settings", async () => {
    const link = await copiedPath(page, "Copy settings link");
    const cy = await newPerson(PHONE);
    await cy.goto(server.url + link);
    await button(cy, "Create").click();
    await expectPhase(cy, "lobby");
    const guest = await newOpponent(cy.url().split("/").at(-1), "Di");
    expect((await guest.next("room")).settings).toEqual(ben.last.room.settings);
    await openHostTools(cy);
    await openSettings(cy, "Rules");
    await expect(field(cy, "Hold")).toBeChecked();
    await shot(cy, "settings-phone");
    expect(await cy.locator(".dialog-body").evaluate((box) => box.scrollWidth - box.clientWidth)).toBe(0);
  });
});

test("a host keeps the door", async ({ page, server, newOpponent, newPerson }) => {
  const room = await server.createRoom();
  await enter(page, room.host_url, "Ada");
  const ben = await newOpponent(room.code, "Ben");
  const expectRoom = (state) => expect.poll(() => ben.last.room).toMatchObject(state);
  await openSettings(page, "Access");

  await turnOn(field(page, "Public"));
  await field(page, "New password").fill("sesame");
  await button(page, "Set").click();
  await expectRoom({ public: true, has_password: true });
  await newOpponent(room.code, "Cy", { password: "sesame" });
  await turnOn(field(page, "Locked"));
  await shot(page, "settings-access");
  await expectAccessible(page);
  await button(page, "Remove").click();
  await expectRoom({ locked: true, has_password: false });

  const watcher = await newPerson();
  const revoked = await copiedPath(page, "Watch link");
  await watcher.goto(server.url + revoked);
  await expectPhase(watcher, "lobby");
  await confirm(page, "Revoke the watch link", "Revoke");
  await expect(watcher.getByText("The host has revoked this watch link.")).toBeVisible();
  await expect.poll(() => copiedPath(page, "Watch link")).not.toBe(revoked);
  await watcher.goto(server.url + (await copiedPath(page, "Caster link")));
  await expect(watcher.getByRole("heading")).toHaveText("Ada vs Ben");
});

test("a host manages people and bots", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { seats: 6, teams: 2 } });
  await enter(page, room.host_url, "Ada");
  const people = {};
  for (const name of ["Ben", "Cy", "Di", "Eve"]) people[name] = await newOpponent(room.code, name);
  const { Ben: ben } = people;
  const manage = (name) => button(page, `Manage ${name}`).click();
  const expectBen = (player) =>
    expect.poll(() => ben.last.room?.players.find(({ name }) => name === "Ben")).toMatchObject(player);

  await test.step("seat, team, handicap and mute", async () => {
    await manage("Ben");
    await field(page, "Place").selectOption("Seat 6: free");
    await field(page, "Team").selectOption("Team 1");
    await field(page, "Handicap").selectOption("50%");
    await turnOn(field(page, "Muted"));
    await expectBen({ seat: 5, team: 1, handicap: 50, muted: true });
    await shot(page, "member");
    await expectAccessible(page);
    await field(page, "Place").selectOption("Audience");
    await ben.next("you", (you) => you.role === "spectator");
    await manage("Ben");
    await field(page, "Place").selectOption("Seat 2: free");
    await expectBen({ seat: 1 });
  });

  await test.step("kick, ban, ban by address, and clear the bans", async () => {
    for (const [name, tool, code] of [
      ["Cy", "Kick", "kicked"],
      ["Di", "Ban", "banned"],
      ["Eve", "Ban by address", "banned"],
    ]) {
      await manage(name);
      await button(page, tool).click();
      if (name === "Eve") {
        await expect(dialog(page)).toContainText("shared by many people");
        await shot(page, "ban");
      }
      await button(page, tool).click();
      expect((await people[name].next("error")).code).toBe(code);
    }
    await openSettings(page, "Access");
    await expect(dialog(page)).toContainText("2 bans");
    await button(page, "Clear bans").click();
    await ben.next("room", ({ bans }) => bans === 0);
    await closeDialog(page);
  });

  await test.step("bots, and a start that waits for nobody", async () => {
    const levels = () => ben.last.room.players.map(({ bot }) => bot ?? 0);
    await page.getByLabel("Bot level").selectOption("Level 4");
    await button(page, "Add a bot").click();
    await page.getByLabel("Bot level").selectOption("Level 1");
    await button(page, "Fill all 3 seats").click();
    await expect.poll(levels).toEqual([0, 0, 4, 1, 1, 1]);
    await shot(page, "host-lobby");
    await manage(ben.last.room.players[2].name);
    await button(page, "Remove bot").click();
    await expect.poll(levels).toEqual([0, 0, 1, 1, 1]);
    await button(page, "Start now").click();
    await expectPhase(page, "playing");
    await openHostTools(page);
    await confirm(page, "End match");
    await expectPhase(page, "lobby");
  });

  await test.step("after handing over, the tools are gone and the rules can be read", async () => {
    await manage("Ben");
    await confirm(page, "Make host");
    await ben.next("you", (you) => you.host);
    await expect(button(page, /^(Manage|Start now|Add a bot)/)).toHaveCount(0);
    await openSettings(page, "Rules");
    await expect(field(page, "Starting gravity")).toHaveText("1.2 rows/s");
    await expect(dialog(page).locator("select, input:not([type=radio])")).toHaveCount(0);
    await shot(page, "settings-read-only");
  });
});

test("two teams of two play on until one team is out", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, seats: 4, teams: 2 } });
  const ada = new Player(page);
  await enter(page, room.host_url, "Ada");
  const others = [];
  for (const name of ["Ben", "Cy", "Di"]) others.push(await newOpponent(room.code, name));
  const [ben, cy, di] = others;
  await expect(page.getByRole("list", { name: "Seats" })).toContainText(
    /Ada.*Team 1.*Cy.*Team 1.*Ben.*Team 2.*Di.*Team 2/,
  );
  for (const other of others) other.ready();
  await ready(page);

  await ben.topOut();
  cy.act("left_wall", "hard", "right_wall", "hard");
  await expect(page.locator("[data-own]")).toContainText("Ada");
  await ada.topOut();
  await expect(page.getByText("You are out.")).toBeVisible();
  await expectPhase(page, "playing");
  await shot(page, "teams");

  await di.topOut();
  await expect(page.getByRole("heading", { name: "Your team wins" })).toBeVisible();
  await expect(page.locator(".finale-band")).toContainText("Ada, Cy");
  expect((await cy.next("result")).winners).toEqual([0, 2]);
  await shot(page, "teams-result");
});

test("the winner stays on, and the next match starts by itself", async ({ page, server, newOpponent }) => {
  const room = await server.createRoom({ settings: { ...WEIGHTLESS, winner_stays: true, auto_start: 2 } });
  const ben = await newOpponent(room.code, "Ben");
  await newOpponent(room.code, "Cy");
  await enter(page, room.url, "Ada");
  await expect(page.getByText(/(number|queue:) 1/)).toBeVisible();

  await ben.topOut();
  await ben.next("you", (you) => you.queue === 1);
  await expect(page.locator("[data-own]")).toContainText("Ada");
  expect(ben.last.room.players.map(({ name }) => name)).toEqual(["Ada", "Cy"]);
});

test("a room has a title, and its host can hold the start", async ({ page, newOpponent }) => {
  await page.goto("/");
  await button(page, "Create a room").click();
  await page.getByLabel("Title").fill("<i>Friday</i>");
  await button(page, "Create").click();
  const heading = page.getByRole("heading", { level: 1 });
  await expect(heading).toHaveText("<i>Friday</i>");
  await openSettings(page, "Access");
  await page.getByLabel("Title").fill("Saturday");
  await button(page, "Set title").click();
  await closeDialog(page);
  await expect(heading).toHaveText("Saturday");
  await expect(page).toHaveTitle(/Saturday/);

  await button(page, "Hold start").click();
  const ben = await newOpponent(page.url().split("/").at(-1), "Ben");
  ben.ready();
  await ready(page);
  const room = await ben.next("room", ({ players }) => players.filter(({ ready }) => ready).length === 2);
  expect(room).toMatchObject({ phase: "lobby", held: true });
  await expect(page.getByText("The host is holding the start")).toBeVisible();
  await button(page, "Hold start").click();
  await expectPhase(page, "playing");
});
