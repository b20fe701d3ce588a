import type { Page } from "@playwright/test";
import { comeHome, idOf, people, post, test, tokenOf } from "./support/company";
import { expect, PHONE } from "./support/fixtures";
import { Frames } from "./support/frames";
import { playDuel, signIn } from "./support/history";
import { expectAccessible, shot } from "./support/inspect";
import { lockedCells } from "./support/pixels";
import type { Server } from "./support/server";
import { expectPhase, ready } from "./support/visit";

test.use({ viewport: { width: 1280, height: 800 } });

const SMALL_PHONE = { ...PHONE, viewport: { width: 360, height: 640 } };

const button = (page: Page, name: string) => page.getByRole("button", { name, exact: true });
const card = (page: Page, name: string) => page.getByRole("region", { name });

/** Challenges a page's player, as soon as the server knows that they are here. */
async function challenge(server: Server, token: string, page: Page, terms = {}) {
  const body = { to: await idOf(server, await tokenOf(page)), name: "Ben", ...terms };
  let sent: { id: string };
  await expect(async () => {
    sent = await post(server, token, "challenges", body);
  }).toPass({ intervals: [300] });
  return sent;
}

function setTabHidden(page: Page, hidden: boolean) {
  return page.evaluate((value) => {
    Object.defineProperty(document, "hidden", { value, configurable: true });
    document.dispatchEvent(new Event("visibilitychange"));
  }, hidden);
}

test("two see each other, one challenges, they play, and a third watches", async ({
  page: ada,
  server,
  newPerson,
}) => {
  const ben = await newPerson(SMALL_PHONE);
  await comeHome(ada, server, "Ada");
  await comeHome(ben, server, "Ben");
  await expect(people(ben)).toHaveText([/^AdaFree to play/]);
  await button(ada, "Challenge Ben").click();
  await expect(card(ada, "Waiting for Ben")).toContainText("Friendly duel");
  await shot(ada, "challenge-sent");

  await expect(card(ben, "Ada challenges you")).toBeVisible();
  await expect(ben).toHaveTitle(/Ada challenges you/);
  await shot(ben, "phone-challenge");
  await expectAccessible(ben);
  await button(ben, "Accept").click();
  for (const page of [ada, ben]) await ready(page);
  await expectPhase(ada, "playing");
  await expect(ben).not.toHaveTitle(/challenges/);

  const cy = await newPerson({ viewport: { width: 1280, height: 800 } });
  await comeHome(cy, server, "Cy");
  await expect(people(cy)).toHaveText([/^AdaIn a match/, /^BenIn a match/]);
  await shot(cy, "home-playing");
  await cy.getByRole("link", { name: "Watch Ada" }).click();
  await expect(cy.getByRole("list", { name: "Boards" })).toContainText(/Ada.*Ben/);
});

test("a rated challenge reaches a hidden tab's sender, and leaves a guest a rating to keep", async ({
  visitor,
  page,
  server,
  newOpponent,
}) => {
  const ben = await visitor("Ben");
  await comeHome(page, server, "Ada");
  await page.getByLabel("Play rated").check();
  const sent = page.waitForResponse((response) => response.status() === 201);
  await button(page, "Challenge Ben to a rated duel").click();
  const { id } = await (await sent).json();
  await setTabHidden(page, true);
  const { code, seat_key } = await post(server, ben.token, `challenges/${id}/accept`, {});
  await expect(page).toHaveURL(`/r/${code}`);
  await setTabHidden(page, false);

  const rival = await newOpponent(code, "Ben", { seat_key, token: ben.token });
  await rival.untilPlaying();
  rival.leave();
  await expect(page.getByRole("status").filter({ hasText: "Your rating" })).toContainText("1650");
  await page.goto("/");
  await expect(page.getByRole("link", { name: "Claim your name" })).toHaveAttribute("href", "me");
  await shot(page, "home-rated-guest");
});

test("a challenge that is declined, refused or taken back is told of", async ({
  page,
  server,
  newPerson,
}) => {
  const ben = await newPerson();
  await comeHome(page, server, "Ada");
  await comeHome(ben, server, "Ben");
  await button(page, "Challenge Ben").click();
  await expect(card(ben, "Ada challenges you")).toBeVisible();
  await button(page, "Take it back").click();
  await expect(ben.getByText("The challenge from Ada was taken back.")).toBeVisible();
  await expect(card(ben, "Ada challenges you")).toBeHidden();

  await button(page, "Challenge Ben").click();
  await button(ben, "Decline").click();
  await expect(page.getByText("Ben declined your challenge.")).toBeVisible();
  await button(page, "Challenge Ben").click();
  await expect(page.getByText("Ben has just declined.")).toBeVisible();

  // Going off to a game takes a challenge back.
  await button(ben, "Challenge Ada").click();
  await expect(card(page, "Ben challenges you")).toBeVisible();
  await button(ben, "Play a bot").click();
  await expect(page.getByText("The challenge from Ben was taken back.")).toBeVisible();
});

test("a challenge is heard in the practice room, takes no keys, and runs out", async ({
  visitor,
  page,
  server,
}) => {
  await page.addInitScript(() => {
    const { start } = OscillatorNode.prototype;
    globalThis.notes = 0;
    OscillatorNode.prototype.start = function (when) {
      globalThis.notes++;
      start.call(this, when);
    };
  });
  await page.clock.install();
  const ben = await visitor("Ben");
  await comeHome(page, server, "Ada");
  await page.getByRole("link", { name: "Practice" }).click();
  await expect(page.locator(".studio canvas").first()).toBeVisible();
  const notes = () => page.evaluate(() => globalThis.notes);
  const before = await notes();
  await challenge(server, ben.token, page);
  await expect(card(page, "Ben challenges you")).toBeVisible();
  expect(await notes()).toBeGreaterThan(before);
  await expect(page.locator(".challenge :focus")).toHaveCount(0);
  await shot(page, "practice-challenge");

  await page.clock.fastForward(64_000);
  await expect(page.getByText("You missed a challenge from Ben.")).toBeVisible();
  await expect(card(page, "Ben challenges you")).toBeHidden();
});

test("a search has a board to play on, and gives way to a challenge", async ({
  visitor,
  page,
  server,
  newPerson,
}) => {
  const ben = await visitor("Ben");
  const frames = new Frames(page);
  await comeHome(page, server, "Ada");
  await page.getByRole("link", { name: "Quick match" }).click();
  await expect.poll(() => lockedCells(page)).toBe(0);
  await page.keyboard.press("Space");
  await expect.poll(() => lockedCells(page)).toBe(4);
  await shot(page, "search-board");

  await challenge(server, ben.token, page);
  await button(page, "Accept").click();
  await expectPhase(page, "lobby");
  expect(frames.last.room.rated).toBeFalsy();

  const phone = await newPerson(SMALL_PHONE);
  await phone.goto(`${server.url}/quick`);
  await expect(phone.getByText("Nobody else is searching")).toBeVisible();
  await expect(phone.locator("canvas").first()).toBeInViewport({ ratio: 1 });
  await button(phone, "Cancel").click({ trial: true });
  await shot(phone, "phone-search-board");
});

test("whoever hides or is blocked is not listed", async ({ page, server, newPerson }) => {
  const [ben, cy] = [await newPerson(), await newPerson()];
  await comeHome(page, server, "Ada");
  await comeHome(ben, server, "Ben");
  await comeHome(cy, server, "Cy");
  await expect(people(page)).toHaveText([/^Ben/, /^Cy/]);

  await ben.getByLabel("Hide me").check();
  await expect(people(page)).toHaveText([/^Cy/]);
  await ben.reload();
  await expect(ben.getByLabel("Hide me")).toBeChecked();
  await expect(people(ben)).toHaveText([/^Ada/, /^Cy/]);

  await post(server, await tokenOf(page), `me/blocks/${await idOf(server, await tokenOf(cy))}`);
  await ben.getByLabel("Hide me").uncheck();
  await expect(people(page)).toHaveText([/^Ben/]);
  await expect(people(cy)).toHaveText([/^Ben/]);
});

test("a refused name is said beside its field, and another brings the player back", async ({
  visitor,
  page,
  server,
}) => {
  const owner = await visitor("Grace");
  await post(server, owner.token, "me/name", { name: "Grace" });
  await comeHome(page, server, "Grace");
  const refusal = page.getByText("Somebody has claimed the name Grace");
  await expect(refusal).toBeVisible();
  await expect(people(page)).toHaveText([/^Grace/]);
  await shot(page, "home-name-taken");

  await page.getByLabel("Your name").fill("Ada");
  await expect(refusal).toBeHidden();
  await expect
    .poll(async () => (await owner.beat()).people.map(({ name }) => name))
    .toEqual(["Ada", "Grace"]);
});

test("somebody is found in a crowd that the list cannot hold", async ({ visitor, page, server }) => {
  const names = Array.from({ length: 60 }, (_, i) => `Player ${100 + i}`);
  await Promise.all(names.map((name) => visitor(name)));
  await comeHome(page, server, "Ada");
  await expect(page.getByText("61 here")).toBeVisible();
  await shot(page, "home-crowd");
  const listed = await people(page).getByRole("link").allTextContents();
  const unlisted = names.find((name) => !listed.includes(name));
  await page.getByLabel("Find somebody").fill(unlisted.toLowerCase());
  await expect(people(page).getByRole("link")).toHaveText([unlisted]);
  await page.getByLabel("Find somebody").fill("Zed");
  await expect(page.getByText("Nobody here has that name.")).toBeVisible();
});

test("a profile has the record against the reader, and a challenge", async ({ visitor, page, server }) => {
  const { winner, loser } = await playDuel(server, ["Ada", "Ben"]);
  const ben = await visitor("Ben", loser.token);
  await signIn(page, server, winner.token);
  await page.goto(`/p/${loser.id}`);
  await expect(card(page, "You against them")).toContainText(/1 win 0 losses.*Here now/);
  await shot(page, "profile-rival");
  await expectAccessible(page);
  await button(page, "Challenge Ben").click();
  await expect
    .poll(async () => (await ben.beat()).challenges)
    .toMatchObject([{ incoming: true, rated: false }]);
});

test("a program is marked on its profile, and in its rival's history", async ({
  page,
  server,
  newOpponent,
}) => {
  const { code } = await server.createRoom({ public: true });
  const ada = await newOpponent(code, "Ada");
  const program = await newOpponent(code, "Stacker", { program: true });
  for (const player of [ada, program]) player.ready();
  await program.topOut();
  await ada.next("result");

  await page.goto(`/p/${ada.last.welcome.id}`);
  await expect(page.getByRole("list", { name: "Rounds" })).toContainText("vs Stackervs a program");
  await page.goto(`/p/${program.last.welcome.id}`);
  await expect(page.locator(".profile-heading")).toContainText("StackerProgram");
  await shot(page, "profile-program");
});
