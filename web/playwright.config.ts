import { defineConfig } from "@playwright/test";

import { launchOptions } from "./tests/browser.js";

const PORT = 4317;
/** The page is served from a folder, as an instructor's host would have it. */
const FOLDER = "/course/cherryo/";
const baseURL = `http://127.0.0.1:${PORT}${FOLDER}`;

export default defineConfig({
  testDir: "tests",
  fullyParallel: true,
  forbidOnly: true,
  reporter: "list",
  // These are for a slow machine. No test is about speed.
  timeout: 180_000,
  expect: { timeout: 60_000 },
  use: { baseURL, launchOptions, reducedMotion: "reduce" },
  webServer: { command: `vite preview --host 127.0.0.1 --port ${PORT} --strictPort --base ${FOLDER}`, url: baseURL },
});
