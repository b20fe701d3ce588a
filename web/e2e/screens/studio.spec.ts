import { expect } from "../support/fixtures";
import { playDuel } from "../support/history";
import { tap } from "../support/keys";
import { BEN, button, choose, closeDialog, NAMES, open, openDialog, press } from "./pages";
import { atBothSizes, test, word } from "./proof";

const FILE = "holiday.png";

test.use({ typed: [...NAMES, FILE] });

atBothSizes((size) => {
  test("every section of the settings", async ({ page, proof }) => {
    await open(page, "/", ".people footer");
    await openDialog(page, "common.settings");
    await page.locator(".try-out [data-own]").waitFor();
    await expect(page.getByRole("radio", { name: word("settings.section.look") })).toBeChecked();
    const sections = ["look", "sound", "keys", "gamepad", "handling", "figures", "general"] as const;
    await expect(page.locator(".prefs > .choice input")).toHaveCount(sections.length);
    for (const section of sections) {
      await choose(page, `settings.section.${section}`);
      if (section === "figures") await page.getByLabel(word("settings.showFigures")).check();
      if (section === "keys") await page.locator(".binding-add").first().click();
      if (section === "general") await press(page, "settings.resetAll");
      await proof(`settings-${section}`);
    }
  });

  test("practice", async ({ page, proof }) => {
    await open(page, "/practice", "[data-own]");
    await proof("practice-plain");
    await press(page, "game.showFigures");
    await tap(page, "left", "right", "left", "hard");
    await page.locator(".finesse.fault").waitFor();
    await proof("practice");
    await press(page, "practice.paint");
    if (size === "phone") await press(page, "practice.tools");
    await proof("practice-tools");
    if (size === "phone") await press(page, "practice.tools");
    await press(page, "practice.paint");

    await openDialog(page, "common.share");
    await page.getByLabel(word("practice.openAFumen")).fill("?");
    await press(page, "practice.open");
    await proof("practice-share");
    await closeDialog(page);
    await expect(async () => {
      await tap(page, "hard");
      await expect(button(page, "practice.takeItBack")).toBeVisible({ timeout: 1 });
    }).toPass({ intervals: [0] });
    await proof("practice-out");
  });

  test("a replay, its coach, and a file", async ({ page, proof, server }) => {
    const playing = playDuel(server, ["Ada", BEN]);
    await open(page, "/replay", ".vacancy");
    await proof("replay-file");
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: FILE, mimeType: "image/png", buffer: Buffer.from("?") });
    await page.locator(".vacancy .error").waitFor();
    await proof("replay-file-refused");

    const { result, loser } = await playing;
    const { seat } = result.standings.find(({ id }) => id === loser.id);
    const buffer = await (await page.request.get(`/api/v1/rounds/${result.round}/replay`)).body();
    await page
      .locator("input[type=file]")
      .setInputFiles({ name: "duel.rfr", mimeType: "application/octet-stream", buffer });
    await button(page, "replay.openAnother").waitFor();
    await proof("replay-file-open");

    await open(page, `/replay/${result.round}?seat=${seat}&t=1`, "[data-seat]");
    await button(page, "conduct.reportThisRound").waitFor();
    await proof("replay");
    for (const key of ["replay.standings", "common.share", "conduct.reportThisRound"] as const) {
      await openDialog(page, key);
      await proof(`replay-${key.split(".")[1]}`);
      await closeDialog(page);
    }

    await press(page, "replay.coach");
    await press(page, "coach.nextMistake");
    await button(page, "coach.retry").waitFor();
    await proof("coach");
    await press(page, "coach.retry");
    await press(page, "coach.showMe");
    await proof("coach-retry");
    await tap(page, "hard");
    await page.locator(".outlines").waitFor({ state: "detached" });
    await proof("coach-tried");
  });
});
