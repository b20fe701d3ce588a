// A tournament's page, worked as its people work it.
import type { Page } from "@playwright/test";
import { expect } from "./fixtures";
import { button, confirm, dialog } from "./hosting";
import { ready } from "./visit";

export const link = (page: Page, name: string | RegExp) => page.getByRole("link", { name, exact: true });

export const field = (page: Page, label: string) => dialog(page).getByLabel(label, { exact: true });

export const ownEntry = (page: Page) => page.getByRole("region", { name: "Your entry" });

export const entrantNames = (page: Page) => page.getByRole("list", { name: "Entrants" }).locator("bdi");

/** The card of a match, by its stage and one of its entrants. */
export const card = (page: Page, stage: string, entrant = "") =>
  page
    .getByRole("region", { name: "Matches" })
    .locator(".match-card")
    .filter({ hasText: `${stage}, match` })
    .filter({ hasText: entrant });

/** Fills in the home page's form, by label, and returns the tournament's path. Matches are of one short round. */
export async function create(page: Page, terms: Record<string, string>, rules: Record<string, string> = {}) {
  await page.goto("/");
  await button(page, "Run a tournament").click();
  for (const [label, value] of Object.entries({ "First to": "1", ...terms })) {
    if (label === "Format") await field(page, label).selectOption(value);
    else await field(page, label).fill(value);
  }
  await button(page, "More rules").click();
  for (const [label, value] of Object.entries({ Countdown: "1", ...rules }))
    await field(page, label).fill(value);
  await button(page, "Done").click();
  await button(page, "Create the tournament").click();
  await expect(page.getByRole("heading", { name: "You are the organiser" })).toBeVisible();
  return new URL(page.url()).pathname;
}

export async function signUp(page: Page, url: string, name: string) {
  await page.goto(url);
  await page.getByLabel("Your name").fill(name);
  await button(page, /^(Sign up|Claim this name)$/).click();
  await expect(ownEntry(page).getByRole("heading")).toHaveText(name);
}

export const start = (organiser: Page) => confirm(organiser, "Start the tournament", "Start");

/** Follows the call to a match, as far as its lobby. */
export async function answerCall(page: Page, rival: string) {
  await expect(page.locator(".call")).toContainText(`against ${rival}.`);
  await link(page, "Go to your match").click();
  await expect(button(page, /^Ready/)).toBeVisible();
}

export interface Entrant {
  name: string;
  page: Page;
}

/** Neither gets ready until both are there, since that starts the no-show clock. */
export async function meet(a: Entrant, b: Entrant) {
  await Promise.all([answerCall(a.page, b.name), answerCall(b.page, a.name)]);
  await Promise.all([ready(a.page), ready(b.page)]);
}

/** Leaves a match's result for the bracket, unless the page has done that by itself. */
export async function comeBack(page: Page) {
  const back = button(page, "Back to the bracket");
  await expect(back.or(page.locator(".tournament"))).toBeVisible();
  await back.evaluateAll((buttons: HTMLElement[]) => buttons[0]?.click());
  await expect(page.locator(".tournament")).toBeVisible();
}

/** Each line of the standings, as its place and name. */
export const placings = (page: Page) =>
  page
    .getByRole("table", { name: "Standings" })
    .locator("tbody tr")
    .evaluateAll((rows) =>
      rows.map((row) => `${row.firstChild.textContent} ${row.querySelector("bdi").textContent}`),
    );

/** Has the organiser give a match to one of its entrants, as far as the question of what that undoes. */
export async function propose(organiser: Page, winner: string, action = "Award the match") {
  await dialog(organiser).getByRole("radio", { name: winner, exact: true }).check();
  await button(organiser, action).click();
  await expect(dialog(organiser)).toHaveAccessibleName(`${action}?`);
}

/** Presses a button of the topmost dialog, and waits for all dialogs to close. */
export async function agree(page: Page, action: string) {
  await dialog(page).getByRole("button", { name: action, exact: true }).click();
  await expect(page.getByRole("dialog")).toHaveCount(0);
}

/** Lists names by pasting them, checks them in, and waits until all are. */
export async function list(organiser: Page, names: string[]) {
  await button(organiser, "Paste a list").click();
  await dialog(organiser).getByRole("textbox").fill(names.join("\n"));
  await agree(organiser, `Add ${names.length} names`);
  await button(organiser, "Check in all").click();
  await expect(button(organiser, "Check in all")).toBeHidden();
}

export async function award(organiser: Page, stage: string, winner: string) {
  await card(organiser, stage, winner).click();
  await propose(organiser, winner);
  await agree(organiser, "Award the match");
}

export const view = (page: Page, name: string) => page.getByRole("radio", { name }).check();

/** How far the page scrolls sideways, which it never should. */
export const overhang = (page: Page) =>
  page.evaluate(() => document.documentElement.scrollWidth - document.documentElement.clientWidth);
