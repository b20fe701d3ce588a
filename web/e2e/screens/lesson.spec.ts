import { tap } from "../support/keys";
import { ANSWERS, thumb, untilStep } from "../support/lesson";
import { atBothSizes, test } from "./proof";

atBothSizes((size) => {
  test("the lesson", async ({ page, proof }) => {
    const hands = size === "phone" ? await thumb(page, () => false) : (actions) => tap(page, ...actions);
    await page.goto("/learn");
    for (const [step, actions] of Object.entries(ANSWERS)) {
      await untilStep(page, step);
      if (["move", "hold", "send"].includes(step)) await proof(`lesson-${step}`);
      await hands(actions);
    }
    await page.locator(".lesson-end").waitFor();
    await proof("lesson-end");
  });
});
