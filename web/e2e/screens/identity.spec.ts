import type { Page } from "@playwright/test";
import { idOf, operate, post } from "../support/company";
import { signIn } from "../support/history";
import { IdentityProvider } from "../support/provider";
import { ADA, BEN, CLUB, CLUB_FLAGS, closeDialog, NAMES, open, openDialog, press, sees } from "./pages";
import { atBothSizes, test, word } from "./proof";

// A device goes by its browser's and its system's names.
test.use({ typed: [...NAMES, CLUB.name, CLUB.notice, "Headless Chrome Linux macOS Windows"] });

/** Waits for a recovery code, which is no text to translate. */
async function recoveryCode(page: Page, typed: string[]) {
  typed.push(await page.locator(".recovery-code").textContent());
}

atBothSizes(() => {
  test("the identity panel's dialogs", async ({ page, proof, server, typed }) => {
    // The browser's own requests, so that its name is the devices'.
    async function guest() {
      const { token } = await (await page.request.post("/api/v1/guests")).json();
      return { token, id: await idOf(server, token) };
    }
    const [ada, ben] = [await guest(), await guest()];
    await post(server, ben.token, "me/name", { name: BEN });
    await post(server, ada.token, `me/blocks/${ben.id}`);
    await page.request.post("/api/v1/devices", {
      data: { pass: (await post(server, ada.token, "me/passes")).pass },
    });
    await server.operate("POST", `players/${ada.id}`, { moderator: true });
    await signIn(page, server, ada.token);
    await open(page, "/me", ".account .danger");

    await openDialog(page, "account.useRecoveryCode");
    await page.locator("dialog input").fill("?");
    await press(page, "account.recover");
    await page.locator("dialog .error").waitFor();
    await proof("identity-recover");
    await closeDialog(page);

    await openDialog(page, "account.claimYourName");
    await page.locator("dialog input").fill(ADA);
    await proof("identity-claim");
    await press(page, "account.claimThisName");
    await recoveryCode(page, typed);
    await proof("identity-code");
    await press(page, "account.iHaveSavedIt");

    for (const key of ["account.newRecoveryCode", "account.showBlocked", "profile.deleteMyData"] as const) {
      await openDialog(page, key);
      await proof(`identity-${key.split(".")[1]}`);
      await closeDialog(page);
    }
    await openDialog(page, "profile.moveToAnotherDevice");
    await press(page, "profile.showLinkAndItsCode");
    await proof("identity-move");
    await closeDialog(page);

    await openDialog(page, "account.manageDevices");
    await proof("identity-devices");
    await page
      .locator(".entries li", { has: page.getByText(word("account.thisDevice")) })
      .getByRole("button")
      .click();
    await sees(page, "account.youCanComeBack");
    await proof("identity-sign-out");

    const { pass } = await post(server, ben.token, "me/passes");
    await page.goto("/healthz");
    await open(page, `/me#pass=${pass}`, ".identities");
    await proof("identity-replace");
  });

  test.describe(() => {
    test.use({
      flags: async ({ browserName: _ }, use) => {
        const provider = new IdentityProvider();
        await provider.listen();
        await use(["--access=members", ...CLUB_FLAGS, ...provider.flags()]);
        provider.close();
      },
    });

    test("a closed server's door", async ({ page, proof, server, typed }) => {
      await open(page, "/", ".server-notice");
      await proof("gate");
      await open(page, "/join#invite=wrong", ".notice [role=alert]");
      await proof("join-refused");

      const { key } = await operate(server, "invites", {});
      await page.goto("/healthz");
      await open(page, `/join#invite=${key}`, ".notice form");
      await page.locator(".notice input").fill(ADA);
      await proof("join-welcome");
      await press(page, "account.claimThisName");
      await recoveryCode(page, typed);
      await proof("join-code");
      await open(page, "/me", ".account .danger");
      await sees(page, "account.signInHint");
      await proof("identity-sign-in");
    });
  });
});
