import { expect, type Page } from "@playwright/test";
import type { Action } from "../../src/engine/state";
import { touchScreen } from "./devices";

const times = (count: number, action: Action): Action[] => Array(count).fill(action);

/** What gets a pupil through each step. */
export const ANSWERS: Record<string, Action[]> = {
  move: times(3, "left"),
  turn: times(2, "cw"),
  drop: ["hard"],
  clear: [...times(3, "right"), "hard"],
  hold: ["hold"],
  fit: [...times(4, "right"), "hard"],
  send: ["cw", ...times(4, "right"), "hard"],
  dig: ["cw", ...times(3, "left"), "hard"],
};

/** Waits until a step takes all its controls, and its board is drawn. */
export async function untilStep(page: Page, step: string) {
  await expect(page.locator(".lesson")).toHaveAttribute("data-step", step);
  await expect(page.locator(".lesson")).toHaveAttribute("aria-busy", "false");
  await expect(page.locator("[data-own]")).toBeVisible();
}

/** Returns hands that play a phone's board by gestures, until they are to rest. */
export async function thumb(page: Page, rests: () => unknown) {
  const screen = await touchScreen(page);
  const stroke: typeof screen.stroke = async (...path) => void (rests() || (await screen.stroke(...path)));
  const { width, height } = page.viewportSize();
  const at = (share: number) => ({ x: width * share, y: height * 0.6 });
  return async (actions: Action[]) => {
    const step = Math.max((await page.locator("[data-own]").boundingBox()).width / 10, 18);
    const count = (action: Action) => actions.filter((other) => other === action).length;
    if (count("hold")) await stroke(at(0.5), 0, -120);
    for (const turn of actions.filter((action) => action.endsWith("cw")))
      await stroke(at(turn === "cw" ? 0.8 : 0.2));
    const columns = count("right") - count("left");
    if (columns) await stroke(at(columns > 0 ? 0.2 : 0.8), step * (columns + Math.sign(columns) / 2), 0, 200);
    if (count("hard")) await stroke(at(0.5), 0, 80);
  };
}
