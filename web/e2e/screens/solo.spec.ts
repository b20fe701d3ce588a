import { WEIGHTLESS } from "../support/fixtures";
import { Player } from "../support/player";
import { expectPhase } from "../support/visit";
import { atBothSizes, test } from "./proof";
import { press, walkIn } from "./rooms";

test.use({ typed: ["Ada"] });

atBothSizes(() => {
  test("the solo modes, in play, paused and ended", async ({ page, proof, server }) => {
    const ada = new Player(page);
    const start = async (settings: object) => {
      const room = await server.createRoom({ settings: { ...WEIGHTLESS, ...settings } });
      await walkIn(page, room.host_url);
      await page.locator(".overlay .primary").click();
      await expectPhase(page, "playing");
    };

    // The clear that passes the first split, at 10 lines, cannot also reach the goal.
    await start({ mode: "sprint", goal_lines: 16 });
    await ada.playUntil((board) => board.lines >= 10, { well: false });
    await proof("solo-sprint");
    await press(page, "game.pause");
    await expectPhase(page, "paused");
    await proof("solo-paused");
    await page.locator(".overlay .primary").click();
    await ada.playUntil(() => false, { well: false });
    await page.locator(".run-facts").waitFor();
    await proof("solo-finished");
    await press(page, "game.showFigures");
    await page.locator(".splits").waitFor();
    await proof("solo-finished-figures");

    for (const mode of ["ultra", "dig", "classic", "marathon"]) {
      await start({ mode });
      await ada.playUntil((board) => board.pieces >= 6);
      await proof(`solo-${mode}`);
    }
    await ada.topOut();
    await page.locator(".coach-tip").waitFor();
    await proof("solo-over");
  });
});
