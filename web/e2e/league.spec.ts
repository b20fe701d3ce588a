import { expect, test, WEIGHTLESS } from "./support/fixtures";
import { button, closeDialog, dialog, openSettings, turnOn } from "./support/hosting";
import { SMALL_WINDOW, shotAtBothSizes } from "./support/inspect";
import { enter, expectPhase, ready } from "./support/visit";
import { recordWords } from "./support/words";

test.use(SMALL_WINDOW);

test("under a host's league rules a bot charges a surge, and sends it", async ({ page, server }) => {
  const field = (label) => dialog(page).getByLabel(label, { exact: true });
  const written = await recordWords(page);
  // A round can end before its first surge, so more follow.
  await enter(page, (await server.createRoom({ settings: { first_to: 99 } })).host_url, "Ada");

  await openSettings(page, "Rules");
  await turnOn(field("League"));
  await expect(field("Any piece can spin")).toBeChecked();
  await expect(field("Surge from a chain of")).toHaveValue("5");
  await shotAtBothSizes(page, "league-rules");
  // In a narrow field a bot makes and ends short chains within seconds, while Ada's piece hangs.
  const changes = {
    "Surge from a chain of": 2,
    Width: 4,
    "Starting gravity": (WEIGHTLESS.gravity_rate * 60) / 1e6,
  };
  for (const [label, value] of Object.entries(changes)) {
    await field(label).fill(`${value}`);
    await field(label).press("Enter");
  }
  await expect(dialog(page)).toContainText("3 rules differ");
  await closeDialog(page);

  await page.getByLabel("Bot level").selectOption("4");
  await button(page, "Add a bot").click();
  await ready(page);
  await expectPhase(page, "playing");
  let words = "";
  await expect.poll(async () => (words += await written())).toMatch(/\|CHAIN\|.*\|SURGE\|.*\|SURGE \+\d+\|/);
});
