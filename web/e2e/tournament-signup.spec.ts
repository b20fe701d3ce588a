import { expect, test } from "./support/fixtures";
import { button, closeDialog, confirm, copiedPath, dialog } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shotAtBothSizes } from "./support/inspect";
import * as cup from "./support/tournament";

const NARROW = { viewport: { width: 360, height: 740 } };
const MINUTE_MS = 60_000;

test.use({ ...SMALL_WINDOW, timezoneId: "UTC" });

const fromNow = (minutes: number) => new Date(Date.now() + minutes * MINUTE_MS).toISOString().slice(0, 16);

test("a refusal is shown at its field, and the terms can change until the start", async ({
  page,
  newPerson,
}) => {
  await page.goto("/");
  await button(page, "Run a tournament").click();
  await expect(cup.field(page, "Name")).toBeFocused();
  await cup.field(page, "Format").selectOption("Round robin");
  await cup.field(page, "Size").fill("65");
  await cup.field(page, "Start time").fill(fromNow(-5));
  for (const [label, problem, better] of [
    ["Name", /visible character/, "Winter League"],
    ["Size", /from 2 to 64, not 65/, "12"],
    ["Start time", /within the next 90 days/, fromNow(180)],
  ] as const) {
    if (label === "Name") await cup.field(page, label).fill("\u200B");
    await button(page, "Create the tournament").click();
    await expect(cup.field(page, label)).toHaveAccessibleDescription(problem);
    await expect(cup.field(page, label)).toBeFocused();
    await cup.field(page, label).fill(better);
  }
  await cup.field(page, "Format").selectOption("Single elimination");
  await cup.field(page, "Third-place match").check();
  await cup.field(page, "Final: first to").fill("5");
  await cup.field(page, "Rules").selectOption("Casual");
  await shotAtBothSizes(page, "tournament-create");
  await expectAccessible(page);
  await button(page, "Create the tournament").click();
  const terms = page.getByRole("list", { name: "Terms" });
  await expect(terms).toContainText("Single eliminationCasual rulesFirst to 2Final to 5Third-place match");

  const ann = await newPerson();
  await cup.signUp(ann, page.url(), "Ann");
  await expect(cup.ownEntry(ann)).toContainText("Come back to check in");

  await button(page, "Change the terms").click();
  await cup.field(page, "Format").selectOption("Swiss");
  await cup.field(page, "Swiss rounds").fill("3");
  await cup.field(page, "Start time").fill(fromNow(30));
  await cup.agree(page, "Save the terms");
  await expect(terms).toHaveText("Swiss3 roundsCasual rulesFirst to 25 min to show up");

  await expect(ann).toHaveTitle(/Check in now/);
  await button(ann, "Check in").click();
  await expect(page.getByRole("list", { name: "Entrants" })).toContainText(/Ann\s*Checked in/);
  await confirm(ann, "Withdraw");
  await expect(button(ann, "Sign up")).toBeVisible();
  await expect(page.getByText("Nobody has signed up yet.")).toBeVisible();

  await cup.link(page, "Home").click();
  await cup.link(page, "Winter League").click();
  await expect(button(page, "Change the terms")).toBeVisible();
});

test("a pasted list is claimed, seeded and drawn, and its names stay text", async ({ page, newPerson }) => {
  const hostile = ["<img src=x onerror=a()>", "=1+1", "W".repeat(24), "مرحبا بالعالم"];
  const title = `<b>${"W".repeat(50)}</b>`;
  await cup.create(page, { Name: title });
  await button(page, "Paste a list").click();
  const cells = ["Nickname", "Ann", ...hostile, "ann", "x".repeat(25)];
  await dialog(page)
    .getByRole("textbox")
    .fill(cells.map((name, i) => `${i ? `p${i}@example.org` : "Email"}\t${name}`).join("\r\n"));
  await expect(page.getByRole("list", { name: "Left out" })).toHaveText(
    /already listed: ann.*over 24 characters/,
  );
  await shotAtBothSizes(page, "tournament-paste");
  await expectAccessible(page);
  await cup.agree(page, "Add 5 names");
  await expect(cup.entrantNames(page)).toHaveText(["Ann", ...hostile]);

  await page.getByLabel("Name to add").fill("ANN");
  await button(page, "Add").click();
  await expect(page.getByText("Another entrant is called Ann.")).toBeVisible();
  await page.getByLabel("Name to add").fill("Bob");
  await button(page, "Add").click();
  await button(page, "Manage Bob").click();
  await cup.field(page, "Name").fill("Rob");
  await button(page, "Rename").click();
  await expect(dialog(page)).toHaveAccessibleName("Rob");
  await cup.field(page, "Seed").fill("1");
  await button(page, "Set seed").click();
  await expect(cup.entrantNames(page)).toHaveText(["Rob", "Ann", ...hostile]);
  await closeDialog(page);
  await button(page, "Move Ann up").click();
  await expect(cup.entrantNames(page)).toHaveText(["Ann", "Rob", ...hostile]);
  await button(page, "Manage Rob").click();
  await confirm(page, "Remove");
  await expect(cup.entrantNames(page)).toHaveText(["Ann", ...hostile]);

  for (const [label, by] of [
    ["Seed at random", "random"],
    ["Seed by rating", "rating"],
  ]) {
    const [answer] = await Promise.all([page.waitForResponse("**/seeding"), button(page, label).click()]);
    expect([answer.request().postDataJSON(), answer.status()]).toEqual([{ by }, 200]);
    await expect(cup.entrantNames(page)).toHaveText((await answer.json()).entrants.map(({ name }) => name));
  }

  const phone = await newPerson(NARROW);
  await phone.goto(page.url());
  await phone.getByLabel("Are you on the list?").selectOption(hostile[0]);
  await shotAtBothSizes(phone, "tournament-sign-up");
  await expectAccessible(phone);
  await button(phone, "Claim this name").click();
  await expect(cup.ownEntry(phone)).toContainText("You are checked in");
  await expect(page.getByText("Unclaimed")).toHaveCount(4);
  await shotAtBothSizes(phone, "tournament-signed-up");
  await shotAtBothSizes(page, "tournament-gathering");
  await expectAccessible(page);
  expect(await cup.overhang(phone)).toBe(0);

  await button(page, "Check in all").click();
  await expect(page.getByText("5 entrants have checked in.")).toBeVisible();
  await cup.start(page);
  await expect(phone.getByRole("heading", { level: 1 })).toHaveText(title);
  for (const view of ["Standings", "Rounds", "Bracket"]) {
    await cup.view(phone, view);
    expect(await cup.overhang(phone)).toBe(0);
    await expectAccessible(phone);
  }
  for (const name of hostile) await expect(phone.locator(".bracket")).toContainText(name);
  await expect(phone.locator("img")).toHaveCount(0);
  await shotAtBothSizes(phone, "tournament-hostile");
});

test("keys leave the address, are kept, and are not lost to a bad link", async ({
  page,
  server,
  newPerson,
}) => {
  const url = server.url + (await cup.create(page, { Name: "Cup" }));
  await button(page, "Organiser's tools").click();
  const shared = server.url + (await copiedPath(page, "Copy the organiser's link"));
  await shotAtBothSizes(page, "tournament-tools");
  await closeDialog(page);

  const deputy = await newPerson();
  await deputy.goto(shared);
  await expect(button(deputy, "Organiser's tools")).toBeVisible();
  expect(deputy.url()).toBe(url);
  await deputy.goto(`${url}#organiser=cut-short`);
  await expect(deputy.getByText("That organiser's link is not this tournament's.")).toBeVisible();
  await expect(button(deputy, "Organiser's tools")).toBeVisible();

  const [laptop, phone] = [await newPerson(), await newPerson()];
  await cup.signUp(laptop, url, "Ann");
  await expect(button(laptop, "Organiser's tools")).toBeHidden();
  await button(deputy, "Manage Ann").click();
  await confirm(deputy, "New private link", "Replace");
  const { hash } = new URL(await cup.field(deputy, "The entrant's private link").inputValue());
  await shotAtBothSizes(deputy, "tournament-entrant-tools");
  await phone.goto(url + hash);
  await expect(cup.ownEntry(phone).getByRole("heading")).toHaveText("Ann");
  expect(phone.url()).toBe(url);
  await confirm(laptop, "Withdraw");
  await expect(laptop.getByText("its link was replaced")).toBeVisible();

  await confirm(deputy, "Remove");
  await expect(phone.getByText("Your entry was removed")).toBeVisible();
  await expect(button(phone, "Sign up")).toBeVisible();

  await button(page, "Organiser's tools").click();
  await confirm(page, "Delete the tournament", "Delete it");
  await expect(button(page, "Run a tournament")).toBeVisible();
  await expect(cup.link(page, "Cup")).toBeHidden();
  await expect(phone.getByRole("heading", { name: "Tournament not found" })).toBeVisible();
});
