// Each of the three jobs once in Firefox. Playwright needs its own build of that, so this drives the system's with Puppeteer.

import assert from "node:assert/strict";
import { join } from "node:path";
import { test } from "node:test";

import puppeteer from "puppeteer-core";
import { preview } from "vite";

import { onPath } from "./browser.js";

/** This is for a slow machine. No test is about speed. */
const PATIENCE_MILLISECONDS = 90_000;

const server = await preview({ preview: { host: "127.0.0.1", port: 0 } });
const executablePath = process.env.FIREFOX ?? onPath("firefox-esr") ?? onPath("firefox");
const browser = await puppeteer.launch({ browser: "firefox", executablePath, timeout: PATIENCE_MILLISECONDS });
const page = await browser.newPage();
page.setDefaultTimeout(PATIENCE_MILLISECONDS);
await page.setViewport({ width: 1280, height: 900 });
await page.goto(server.resolvedUrls?.local[0] ?? "");

/** @param {string} text */
const shown = (text) => page.waitForSelector(`main ::-p-text(${text})`);
/** @param {string} text */
const press = (text) => page.locator(`::-p-xpath(//*[self::button or self::a][normalize-space()="${text}"])`).click();

/** @param {string} path */
async function open(path) {
  const input = await page.waitForSelector("input[type=file]");
  assert(input);
  await input.uploadFile(join(import.meta.dirname, "../..", path));
}

await test("output that is opened at the start is checked", async () => {
  await open("replays/handout.txt");
  assert(await shown("No mistakes in this game"));
});

await test("an edit changes the odds, and a file that is removed comes back after a reload", async () => {
  await press("Rules");
  await shown("9.10");
  await page.locator(".cm-line:last-child").click();
  await page.keyboard.type("by_seat: {1: {basket: 9}}");
  await shown("by_seat.1.basket");
  await press("Remove");
  await shown("Removed my-assignment.yaml");
  await page.reload();
  await press("History");
  await press("Bring it back");
  assert(await shown("by_seat.1.basket"));
});

await test("a game is played, and a link to it opens", async () => {
  await press("Play");
  await page.locator("input[aria-label=Name]").fill("Ann");
  await press("Start");
  await press("Spin for Ann");
  await shown("Step 1 of 1");
  await press("Share");
  const field = await page.waitForSelector("input[aria-label=Link]");
  const link = await field?.evaluate((input) => input.value);

  const visitor = await (await browser.createBrowserContext()).newPage();
  await visitor.goto(link ?? "");
  assert(await visitor.waitForSelector("pre ::-p-text(Welcome Ann)", { timeout: PATIENCE_MILLISECONDS }));
});

await browser.close();
await server.close();
