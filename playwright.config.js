import { defineConfig } from "@playwright/test";
import { findChromium } from "./scripts/setup/browsers.js";

export default defineConfig({
  testDir: "tests/browser",
  testMatch: "*.spec.{js,ts}",
  workers: "100%",
  timeout: 90_000,
  expect: { timeout: 15_000 },
  forbidOnly: Boolean(process.env.CI),
  reporter: "list",
  use: {
    // Tests that intercept requests would not see those that a service worker answers.
    serviceWorkers: "block",
    launchOptions: { executablePath: findChromium(), args: ["--disable-gpu", "--disable-quic"] },
  },
});
