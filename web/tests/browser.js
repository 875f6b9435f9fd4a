// How the tests and the benchmark start a browser.

import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";

const onPath = (process.env.PATH ?? "").split(delimiter).map((folder) => join(folder, "chromium"));

/** @type {import("@playwright/test").LaunchOptions} */
export const launchOptions = {
  // With neither of these, Playwright uses a browser of its own.
  executablePath: process.env.CHROMIUM ?? onPath.find((path) => existsSync(path)),
};
