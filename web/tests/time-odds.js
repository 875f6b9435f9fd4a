// For `cargo bench`: prints the seconds that the built page takes over the assignment's odds, at first and then typically.

import { chromium } from "@playwright/test";
import { preview } from "vite";

import { launchOptions } from "./browser.js";

const EDITS = 21;

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const browser = await chromium.launch(launchOptions);
const page = await browser.newPage();
await page.goto(`${server.resolvedUrls?.local[0] ?? ""}#rules`);

const exact = page.getByRole("heading", { name: "The odds exact" });
await exact.waitFor();
for (let edit = 0; edit < EDITS; edit++) {
  await page.getByRole("textbox", { name: "Rules file" }).press("#");
  await exact.waitFor({ state: "hidden" });
  await exact.waitFor();
}
const times = () => performance.getEntriesByName("odds").map(({ duration }) => duration / 1000);
const byWorker = await Promise.all(page.workers().map((worker) => worker.evaluate(times)));
const [first, ...later] = byWorker.find(({ length }) => length > EDITS) ?? [];
console.log(first, later.toSorted((a, b) => a - b)[Math.floor(later.length / 2)]);

await browser.close();
await server.close();
