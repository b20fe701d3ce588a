import type { Page } from "@playwright/test";
import { test as base, expect, PHONE } from "./support/fixtures";
import { button, confirm } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shotAtBothSizes } from "./support/inspect";
import { IdentityProvider } from "./support/provider";
import { ADMIN_TOKEN } from "./support/server";

const test = base.extend<{ provider: IdentityProvider }>({
  provider: async ({ browserName: _ }, use) => {
    const provider = new IdentityProvider();
    await provider.listen();
    await use(provider);
    provider.close();
  },
  flags: ({ provider }, use) =>
    use(["--access=members", "--server-name=Year 9", "--notice=Ask in room <b>12</b>.", ...provider.flags()]),
});
test.use(SMALL_WINDOW);

const heading = (page: Page) => page.getByRole("heading", { level: 1 });
const atTheDoor = (page: Page) => expect(page.getByText("This server is for its members.")).toBeVisible();

async function signInAs(page: Page, account: string) {
  await button(page, "Sign in").click();
  await page.getByLabel("Account").fill(account);
  await button(page, "Allow").click();
}

test("signing in leads on to the room of the link, and is the same player on any device", async ({
  page,
  server,
  provider,
  newPerson,
}) => {
  provider.serve(server.url);
  const room = await server.createRoom();
  await page.goto(room.url);
  await atTheDoor(page);
  await expect(page.getByText("Ask in room <b>12</b>.")).toBeVisible();
  await expectAccessible(page);
  await shotAtBothSizes(page, "members-gate");
  await button(page, "Sign in").click();
  await button(page, "Deny").click();
  await expect(page.getByRole("alert")).toHaveText("The sign-in was cancelled or refused.");

  await page.goto(room.url);
  await signInAs(page, "Ada");
  await expect(page.getByLabel("Your name")).toHaveValue("Ada");
  expect(page.url()).toBe(room.url);
  await button(page, "Join").click();
  await expect(page.getByRole("list", { name: "Seats" })).toContainText("Ada");

  const phone = await newPerson(PHONE);
  await phone.goto(`${server.url}/me`);
  await signInAs(phone, "Ada");
  await expect(heading(phone)).toHaveText("Ada");
  await expect(phone.getByText("You are on 2 devices")).toBeVisible();

  const watcher = await newPerson();
  await watcher.goto(room.watch_url);
  await expect(watcher.getByRole("list", { name: "Seats" })).toContainText("Ada");
  await watcher.goto(`${server.url}/leaderboards`);
  await atTheDoor(watcher);
});

test("an invite lets somebody in until it is revoked, and a moderator can put them out", async ({
  page,
  server,
  newPerson,
}) => {
  await page.goto("/admin");
  await page.getByLabel("Admin token").fill("a guess");
  await button(page, "Open").click();
  await expect(page.getByRole("alert")).toContainText("not this server");
  await page.getByLabel("Admin token").fill(`${ADMIN_TOKEN} `);
  await button(page, "Open").click();
  await button(page, "Invites").click();
  await page.getByLabel("Whom it is for").fill("The class");
  await button(page, "Make an invite").click();
  const link = await page.getByRole("textbox", { name: "Invite link" }).inputValue();
  await button(page, "Close").click();

  const ada = await newPerson(PHONE);
  await ada.goto(link);
  await expect(heading(ada)).toHaveText("Welcome to Year 9");
  await expectAccessible(ada);
  await shotAtBothSizes(ada, "members-welcome");
  await ada.getByLabel("Your name").fill("Ada");
  await button(ada, "Claim this name").click();
  const code = await ada.getByRole("status", { name: "Recovery code" }).textContent();
  await button(ada, "I have saved it").click();
  await expect(ada.getByLabel("Your name")).toHaveValue("Ada");
  await ada.goto(`${server.url}/me`);
  await button(ada, "Move to another device").click();
  await button(ada, "Show the link and its code").click();
  const pass = await ada.getByLabel("Secret link", { exact: true }).inputValue();

  await expect(page.getByText("Uses: 1")).toBeVisible();
  await expectAccessible(page);
  await shotAtBothSizes(page, "admin-invites");
  await confirm(page, "Revoke");
  await expect(page.getByText("No invite is open.")).toBeVisible();
  const other = await newPerson();
  await other.goto(link);
  await expect(other.getByRole("alert")).toContainText("revoked");
  await button(other, "Use a recovery code").click();
  await other.getByRole("textbox", { name: "Recovery code" }).fill(code);
  await button(other, "Recover").click();
  await expect(other.getByLabel("Your name")).toHaveValue("Ada");

  const third = await newPerson();
  await third.goto(pass);
  await button(third, "Use this identity").click();
  await expect(heading(third)).toHaveText("Ada");
  await third.goto((await server.createRoom()).url);
  await button(third, "Join").click();
  await expect(third.locator("[data-phase]")).toBeVisible();
  await button(page, "Players").click();
  await button(page, "Ada").click();
  await page.getByRole("checkbox", { name: "Member" }).click();
  await atTheDoor(third);
});
