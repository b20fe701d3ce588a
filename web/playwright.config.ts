import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { defineConfig } from "@playwright/test";

const installed = (process.env.PATH ?? "")
  .split(delimiter)
  .flatMap((folder) => ["chromium", "chromium-browser"].map((name) => join(folder, name)))
  .find(existsSync);

// Workers load this file again, and inherit the value. It keeps runs at the same time out of each other's way.
process.env.ROWFALL_RUN ??= String(process.pid);

export default defineConfig({
  testDir: "e2e",
  testMatch: "*.spec.ts",
  outputDir: `test-results/${process.env.ROWFALL_RUN}`,
  globalSetup: "./e2e/support/build.ts",
  forbidOnly: !!process.env.CI,
  workers: 2,
  // A test that needs its second try is listed as flaky, and is a bug to fix.
  retries: process.env.CI ? 1 : 0,
  reporter: "list",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: 20_000,
    launchOptions: {
      // Without a path, Playwright uses the Chromium that it installed itself.
      executablePath: process.env.ROWFALL_CHROMIUM ?? installed,
      args: [
        "--disable-gpu",
        "--disable-quic",
        "--no-first-run",
        "--disable-background-networking",
        "--disable-component-update",
        "--disable-sync",
        // lan.test is loopback under a name that the browser does not trust, like a LAN address.
        "--host-resolver-rules=MAP lan.test 127.0.0.1",
      ],
    },
  },
});
