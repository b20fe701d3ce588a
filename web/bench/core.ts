import { execFileSync } from "node:child_process";
import type { Page } from "@playwright/test";

/**
 * Moves the pages' main threads to the first core. `make bench` keeps all else on the second, since on a player's
 * machine a frame does not wait for a hundred bots, nor for a compositor that has no GPU.
 */
export async function giveOwnCore(page: Page) {
  const devtools = await page.context().browser().newBrowserCDPSession();
  const { processInfo } = await devtools.send("SystemInfo.getProcessInfo");
  for (const { type, id } of processInfo) {
    if (type === "renderer") execFileSync("taskset", ["--pid", "--cpu-list", "0", `${id}`]);
  }
}
