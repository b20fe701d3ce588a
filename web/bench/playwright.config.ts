// Run with: npx playwright test --config bench
import { defineConfig } from "@playwright/test";
import tests from "../playwright.config";

export default defineConfig({
  ...tests,
  testDir: ".",
  projects: [{ testMatch: "*.bench.ts" }],
  outputDir: "../test-results/bench",
  globalSetup: "../e2e/support/build.ts",
  reporter: "dot",
  workers: 1,
});
