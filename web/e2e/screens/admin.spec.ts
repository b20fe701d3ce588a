import { operate, post } from "../support/company";
import { expect } from "../support/fixtures";
import { holdRun, playDuel } from "../support/history";
import { ADMIN_TOKEN } from "../support/server";
import { ADA, BEN, CLEO, closeDialog, loaded, NAMES, open, openDialog, press } from "./pages";
import { atBothSizes, test, word } from "./proof";

const [TITLE, LINE, REASON, NOTE] = [
  "Common room",
  "nobody wants you here",
  "Insults, every evening",
  "Year nine",
];

// Intl words the units of time.
test.use({
  typed: [...NAMES, TITLE, LINE, REASON, NOTE, "seconds minutes hours days second minute hour day"],
});

atBothSizes(() => {
  test("the admin page", async ({ page, proof, server, newOpponent }) => {
    const playing = Promise.all([playDuel(server, [ADA, BEN]), holdRun(server, CLEO, { mode: "sprint" })]);
    await open(page, "/admin", ".unlock");
    await page.locator(".unlock input").fill("a guess");
    await press(page, "admin.unlock");
    await page.locator(".unlock .error").waitFor();
    await proof("admin-locked");
    await page.locator(".unlock input").fill(ADMIN_TOKEN);
    await press(page, "admin.unlock");
    await page.getByText(word("admin.noReports")).waitFor();
    await proof("admin-empty");

    const [{ winner: ada, loser: ben, result }] = await playing;
    const { code } = await operate(server, "standing-rooms", { title: TITLE, settings: { seats: 8 } });
    const reporter = await newOpponent(code, ADA, { token: ada.token });
    (await newOpponent(code, BEN, { token: ben.token })).send({ type: "chat", text: LINE });
    const { n } = await reporter.next("chat", ({ text }) => text === LINE);
    await post(server, ada.token, `rooms/${code}/reports`, { player: ben.id, line: n, comment: REASON });
    await post(server, ada.token, "reports", { player: ben.id, round: result.round });
    await post(server, ada.token, "me/name", { name: ADA });
    await operate(server, `players/${ada.id}`, { moderator: true });
    await operate(server, `players/${ben.id}`, { mute_seconds: 3600 });
    await operate(server, "bans", { target: ben.id, reason: REASON, seconds: 86_400 });
    await operate(server, "invites", { note: NOTE, max_uses: 30 });
    await page.reload();

    const tabs = page.locator(".tabs-of-admin button");
    const names = ["reports", "runs", "players", "rooms", "invites", "bans", "log"];
    await expect(tabs).toHaveCount(names.length);
    async function show(name: string) {
      await tabs.nth(names.indexOf(name)).click();
      await page.locator(".cases").first().waitFor();
      await loaded(page);
    }
    for (const name of names) {
      await show(name);
      await proof(`admin-${name}`);
    }

    await show("invites");
    await openDialog(page, "admin.makeInvite");
    await proof("admin-invite");
    await closeDialog(page);
    for (const [tab, key] of [
      ["invites", "admin.revoke"],
      ["rooms", "admin.closeRoom"],
      ["rooms", "admin.remove"],
    ] as const) {
      await show(tab);
      await openDialog(page, key);
      await proof(key.replace(".", "-"));
      await closeDialog(page);
    }

    await show("players");
    await page.getByRole("button", { name: BEN }).click();
    await page.locator("dialog .span-field").waitFor();
    await proof("admin-player");
    await openDialog(page, "admin.reissue");
    await proof("admin-reissue");
    await press(page, "admin.reissue");
    await press(page, "profile.showLinkAndItsCode");
    await proof("admin-reissued");
  });
});
