import type { Page } from "@playwright/test";
import { expect, PHONE, test } from "./support/fixtures";
import { playDuel, signIn } from "./support/history";
import { button, closeDialog, confirm, dialog } from "./support/hosting";
import { expectAccessible, SMALL_WINDOW, shot, shotAtBothSizes } from "./support/inspect";
import { ADMIN_TOKEN } from "./support/server";
import { enter } from "./support/visit";

test.use(SMALL_WINDOW);

const cases = (page: Page) => page.locator("main").getByRole("listitem");

test("a player's report reaches a moderator, whose ban holds and then ends", async ({
  page,
  server,
  newPerson,
}) => {
  const { winner: mo } = await playDuel(server, ["Mo", "Other"]);
  await server.operate("POST", `players/${mo.id}`, { moderator: true });
  const room = await server.createRoom();
  const [ada, ben] = [await newPerson(PHONE), await newPerson()];
  await enter(ben, room.url, "Ben");
  await enter(ada, room.url, "Ada");
  for (const line of ["hi", "<b>rude</b>"]) {
    await ben.getByRole("textbox", { name: "Message" }).fill(line);
    await ben.keyboard.press("Enter");
    await expect(ada.getByRole("log")).toContainText(line);
  }
  await ada.getByRole("log").getByRole("button", { name: "Ben" }).last().click();
  await shot(ada, "phone-person");
  await button(ada, "Report").click();
  await ada.getByLabel("What is wrong").fill("All evening");
  await expectAccessible(ada);
  await shot(ada, "phone-report");
  await button(ada, "Send the report").click();
  await expect(ada.getByText("The moderators have your report")).toBeVisible();

  await signIn(page, server, mo.token);
  await page.goto("/me");
  await page.getByRole("link", { name: "Open the admin page" }).click();
  await expect(cases(page)).toHaveText([/Ada reported a line by Ben.*All evening.*Ben hi.*Ben <b>rude<\/b>/]);
  await expectAccessible(page);
  await shotAtBothSizes(page, "admin-reports");
  await button(page, "Ben").click();
  await button(page, "Mute").click();
  await expect(dialog(page)).toContainText("Muted until");
  await ben.getByRole("textbox", { name: "Message" }).fill("more");
  await ben.keyboard.press("Enter");
  await expect(ben.getByText("A moderator has muted you").first()).toBeVisible();
  await expectAccessible(page);
  await shotAtBothSizes(page, "admin-player");

  await page.getByLabel("Amount").fill("4");
  await page.getByLabel("Unit").selectOption("second");
  await button(page, "Ban").click();
  await expect(ben.getByText(/banned you from this server until/)).toBeVisible();
  await shot(ben, "banned-for-a-time");
  await closeDialog(page);
  await button(page, "Close the report").click();
  await expect(page.getByText("No report is waiting.")).toBeVisible();
  await button(page, "Log").click();
  await expect(cases(page)).toHaveText([
    /Report closed.*Mo/,
    /Banned.*Mo.*until/,
    /Muted.*Mo/,
    /Made a moderator.*The operator/,
  ]);
  await shotAtBothSizes(page, "admin-log");

  await button(page, "Bans").click();
  await expect(page.getByText("Nobody is banned.")).toBeVisible();
  await ben.reload();
  await expect(ben.getByRole("list", { name: "Seats" })).toContainText("Ben");
});

test("the operator follows a reported round, renames, reissues, and minds the rooms", async ({
  page,
  server,
  newPerson,
  newOpponent,
}) => {
  const { winner, loser, result } = await playDuel(server, ["Rude", "Ada"]);
  const ada = await newPerson();
  await signIn(ada, server, loser.token);
  await ada.goto(`${server.url}/replay/${result.round}`);
  await button(ada, "Report this round").click();
  await button(ada, "Send the report").click();
  await expect(ada.getByText("The moderators have your report")).toBeVisible();
  const room = await server.createRoom({ title: "Back room" });
  const seated = await newOpponent(room.code, "Rude", { token: winner.token });

  await page.goto("/admin");
  await page.getByLabel("Admin token").fill(ADMIN_TOKEN);
  await button(page, "Open").click();
  await expect(cases(page)).toHaveText([/Ada reported the play of Rude/]);
  await expect(page.getByRole("link", { name: "Watch the replay" })).toHaveAttribute(
    "href",
    `replay/${result.round}`,
  );

  await button(page, "Players").click();
  await page.getByLabel("Find by name").fill("rud");
  await button(page, "Rude").click();
  await dialog(page).getByLabel("Name", { exact: true }).fill("Polite");
  await button(page, "Rename").click();
  await seated.next("room", ({ players }) => players[0]?.name === "Polite");
  await confirm(page, "Reissue the identity");
  await button(page, "Show the link and its code").click();
  const link = await page.getByLabel("Secret link", { exact: true }).inputValue();
  await seated.next("error", ({ reason }) => reason === "signed_out");
  await closeDialog(page);
  const owner = await newPerson();
  await owner.goto(link);
  await button(owner, "Use this identity").click();
  await expect(owner.getByRole("heading", { level: 1 })).toHaveText("Polite");

  await button(page, "Rooms").click();
  await page.getByLabel("Title").fill("Common room");
  await button(page, "Keep it open").click();
  await expect(cases(page).filter({ hasText: "Common room" })).toHaveCount(2);
  await expectAccessible(page);
  await shotAtBothSizes(page, "admin-rooms");
  await cases(page).filter({ hasText: "Back room" }).getByRole("button", { name: "Close the room" }).click();
  await dialog(page).getByRole("button", { name: "Close the room" }).click();
  await expect(cases(page).filter({ hasText: "Back room" })).toHaveCount(0);
});
