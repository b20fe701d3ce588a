import { type ChildProcess, spawn } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { Builder } from "selenium-webdriver";
import { waitForServer } from "selenium-webdriver/http/util.js";
import { findFreePort } from "selenium-webdriver/net/portprober.js";
import { PATIENCE_MS } from "../support/until";
import { type Browser, callOn, installed, WINDOW } from "./browser";

const [driverPath, screenPath] = [installed("WebKitWebDriver"), installed("Xvfb")];

async function end(child: ChildProcess) {
  if (child.kill()) await once(child, "exit");
}

/** WebKitGTK has no headless mode, so it gets a screen in memory. */
async function launch(): Promise<Browser> {
  const size = `${WINDOW.width}x${WINDOW.height + 100}x24`;
  const screen = spawn(screenPath, ["-displayfd", "1", "-nolisten", "tcp", "-screen", "0", size]);
  const [display] = await once(screen.stdout, "data");
  const home = mkdtempSync(join(tmpdir(), "rowfall-webkit-"));
  const port = await findFreePort("127.0.0.1");
  const server = spawn(driverPath, [`--port=${port}`, "--host=127.0.0.1"], {
    stdio: "ignore",
    // Without a GPU, compositing in software would take most of a core.
    env: {
      ...process.env,
      HOME: home,
      DISPLAY: `:${String(display).trim()}`,
      WEBKIT_DISABLE_COMPOSITING_MODE: "1",
    },
  });
  const stop = async () => {
    for (const child of [server, screen]) await end(child);
    rmSync(home, { recursive: true, force: true, maxRetries: 3 });
  };

  try {
    const url = `http://127.0.0.1:${port}`;
    await waitForServer(url, PATIENCE_MS);
    const driver = await new Builder()
      .usingServer(url)
      .withCapabilities({ browserName: "MiniBrowser" })
      .build();
    await driver
      .manage()
      .window()
      .setRect({ width: WINDOW.width, height: WINDOW.height + 40 });
    return {
      open: (address) => driver.get(address),
      reload: () => driver.navigate().refresh(),
      on: (selector, run, arg) => driver.executeScript(`return ${callOn(selector, run, arg)}`),
      click: (x, y) => driver.actions().move({ x, y, duration: 0 }).press().release().perform(),
      type: (text) => driver.actions().sendKeys(text).perform(),
      screenshot: async () => Buffer.from(await driver.takeScreenshot(), "base64"),
      close: () => driver.quit().finally(stop),
    };
  } catch (error) {
    await stop();
    throw error;
  }
}

export const webkit = driverPath && screenPath && launch;
