// How the tests and the benchmark find and start a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

/** @param {string} program */
export function onPath(program) {
  const candidates = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, program));
  return candidates.find((path) => existsSync(path));
}

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  // With neither of these, Playwright uses a browser of its own.
  executablePath: process.env.CHROMIUM ?? onPath("chromium"),
};
