import { fileURLToPath } from "node:url";
import { test } from "./support/duel";
import { expect } from "./support/fixtures";
import { button, closeDialog, dialog } from "./support/hosting";
import { expectAccessible, shotAtBothSizes } from "./support/inspect";
import { tapKeys } from "./support/keys";
import { recordWords } from "./support/words";

const CONFIG = fileURLToPath(new URL("../src/settings/tetrio/testdata/custom.ttc", import.meta.url));

test("a player imports TETR.IO settings, tunes them, chooses figures, and plays by them", async ({
  page,
  duel,
}) => {
  const written = await recordWords(page);
  const field = (label: string) => dialog(page).getByLabel(label, { exact: true });
  const picker = page.locator("input[type=file]");
  await duel.start();
  await button(page, "Settings").click();
  await expect(dialog(page)).not.toContainText("DAS");
  await page.getByRole("radio", { name: "Handling" }).check();

  await test.step("a bad file changes nothing, and a good one says what it left out", async () => {
    const buffer = Buffer.from('{"handling":{"das":7,"arr":33}}');
    await picker.setInputFiles({ name: "config.ttc", mimeType: "application/octet-stream", buffer });
    await expect(dialog(page)).toContainText(
      'Nothing was imported. "handling.arr" must be from 0 to 5 frames',
    );
    await expect(field("DAS in ms")).toHaveValue("167");
    await picker.setInputFiles(CONFIG);
    await expect(
      page.getByText(/Imported from TETR.IO: handling and keys. Left out: .*graphics/),
    ).toBeInViewport();
    await expect(field("DAS in frames")).toHaveValue("7");
    await expect(field("DAS cancel")).toBeChecked();
    await shotAtBothSizes(page, "tuning-import");
  });

  await test.step("a time is typed in frames", async () => {
    await field("DAS in frames").fill("21");
    await field("DAS in frames").press("Enter");
    await expect(field("DAS in frames")).toHaveAccessibleDescription(
      "DAS must be a number from 0 to 20 frames.",
    );
    await expect(field("DAS in ms")).toHaveValue("116.7");
    await expectAccessible(page);
    await field("DAS in frames").fill("6,5");
    await field("DAS in frames").press("Enter");
    await expect(field("DAS in ms")).toHaveValue("108.3");
    await shotAtBothSizes(page, "tuning-handling");
  });

  await test.step("figures are chosen, up to five", async () => {
    const figure = (name: string) => page.getByRole("checkbox", { name: new RegExp(`^${name}`) });
    await field("Figures").check();
    await field("Show figures").check();
    for (const name of ["APM", "Sent", "Time"]) await figure(name).uncheck();
    for (const name of ["Finesse", "VS", "APP", "Spike"]) await figure(name).check();
    await expect(figure("Time")).toBeDisabled();
    await shotAtBothSizes(page, "tuning-figures");
    await closeDialog(page);
  });

  await test.step("the file's keys steer, and a wasted turn costs finesse", async () => {
    for (const [i, keys] of [["KeyJ"], ["KeyF", "KeyS", "KeyL"]].entries()) {
      await page.evaluate(tapKeys, [...keys, "Space"]);
      await duel.expect({ pieces: i + 1 });
    }
    let words = "";
    await expect.poll(async () => (words += await written())).toContain("|FINESSE|5|0|%|");
    for (const label of ["VS", "APP", "SPIKE"]) expect(words).toContain(`|${label}|`);
    await shotAtBothSizes(page, "tuning-play");
  });

  await test.step("the result has the match's figures", async () => {
    await page.evaluate(tapKeys, Array(24).fill("Space"));
    await expect(page.getByText(/^Your finesse: [\d.]+% of \d+ pieces$/)).toBeVisible();
    await expect(page.locator('[aria-current="true"] [data-heading="VS"]')).toHaveText("0.0");
    await shotAtBothSizes(page, "tuning-result");
  });
});
