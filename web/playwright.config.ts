import { defineConfig } from "@playwright/test";
import { installed } from "./e2e/others/browser";
import { PATIENCE_MS } from "./e2e/support/until";
import { LONG } from "./test/long";

// The headless shell comes first: the whole browser spends a third of a run on windows that nobody sees.
const chromium = installed("chromium-headless-shell", "chromium", "chromium-browser");

// Workers load this file again, and inherit the value. It keeps runs at the same time out of each other's way.
process.env.ROWFALL_RUN ??= String(process.pid);

export default defineConfig({
  testDir: "e2e",
  // The soak is the longest by far, and so starts first.
  projects: [
    ...(LONG ? [{ name: "soak", testMatch: "soak.spec.ts" }] : []),
    { testMatch: "*.spec.ts", testIgnore: "soak.spec.ts" },
  ],
  outputDir: `test-results/${process.env.ROWFALL_RUN}`,
  globalSetup: "./e2e/support/build.ts",
  forbidOnly: !!process.env.CI,
  fullyParallel: true,
  // Tests wait for countdowns about as long as they compute, so more run at once than there are cores.
  workers: 4,
  reporter: "list",
  timeout: 240_000,
  expect: { timeout: PATIENCE_MS },
  use: {
    viewport: { width: 1440, height: 900 },
    actionTimeout: PATIENCE_MS,
    launchOptions: {
      // Without a path, Playwright uses the Chromium that it installed itself.
      executablePath: process.env.ROWFALL_CHROMIUM ?? chromium,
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
