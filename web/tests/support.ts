// What every test does: a page that may not fail or call out, and the visitor's usual steps.

import { execFileSync } from "node:child_process";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";

import { test as base, type Browser, expect, type Locator, type Page } from "@playwright/test";
import { unzipSync } from "fflate";

export { expect };

export const test = base.extend({
  page: async ({ page, context, baseURL }, use) => {
    const faults: string[] = [];
    context.on("request", (request) => {
      if (!request.url().startsWith(String(baseURL))) faults.push(request.url());
    });
    page.on("pageerror", (error) => faults.push(error.message));
    page.on("console", (message) => {
      if (message.type() === "error") faults.push(message.text());
    });
    // No test waits for a game to be read aloud, unless it asks for that pace.
    await context.addInitScript(() => localStorage.setItem("cherryo.pace", '"Quick"'));
    await use(page);
    expect(faults).toEqual([]);
  },
});

export const repo = (path: string) => join(import.meta.dirname, "../..", path);
export const repoText = (path: string) => readFileSync(repo(path), "utf8");

export function cherryo(args: string[], cwd = repo(".")): string {
  const target = process.env.CARGO_TARGET_DIR ?? repo("target");
  return execFileSync(join(target, "debug/cherryo"), args, { cwd, encoding: "utf8", stdio: "pipe" });
}

export const button = (page: Page, name: string | RegExp) => page.getByRole("button", { name, exact: true });
export const editor = (page: Page, name = "Rules file") =>
  page.getByRole("textbox", { name, exact: name === "Script" });
export const picker = (page: Page) => page.getByRole("combobox", { name: "Rule set" });
export const goTo = (page: Page, view: string) => page.getByRole("link", { name: view, exact: true }).click();

export async function paste(box: Locator, text: string) {
  await box.press("ControlOrMeta+a");
  await box.evaluate((element, text) => {
    const clipboardData = new DataTransfer();
    clipboardData.setData("text/plain", text);
    element.dispatchEvent(new ClipboardEvent("paste", { clipboardData, bubbles: true, cancelable: true }));
  }, text);
}

export const upload = (name: string, text: string) => ({ name, mimeType: "text/plain", buffer: Buffer.from(text) });

export async function open(page: Page, label: string, files: Parameters<Locator["setInputFiles"]>[0]) {
  const chooser = page.waitForEvent("filechooser");
  await button(page, label).click();
  await (await chooser).setFiles(files);
}

/** Gives the text of the file. A zip is unpacked in the test's folder, and gives the names of its files. */
export async function download(page: Page, label: string): Promise<string> {
  const started = page.waitForEvent("download");
  await button(page, label).click();
  const file = await started;
  const path = test.info().outputPath(file.suggestedFilename());
  await file.saveAs(path);
  if (path.endsWith(".zip")) {
    const unpacked = Object.entries(unzipSync(readFileSync(path)));
    for (const [name, bytes] of unpacked) writeFileSync(test.info().outputPath(name), bytes);
    return unpacked.map(([name]) => name).join(" ");
  }
  return readFileSync(path, "utf8");
}

export async function drop(page: Page, files: Record<string, string | Buffer>) {
  await expect(page.getByRole("navigation")).toBeVisible();
  const entries = Object.entries(files).map(([name, content]) => [name, [...Buffer.from(content)]] as const);
  const dataTransfer = await page.evaluateHandle((entries) => {
    const transfer = new DataTransfer();
    for (const [name, bytes] of entries) transfer.items.add(new File([new Uint8Array(bytes)], name));
    return transfer;
  }, entries);
  await page.locator("body").dispatchEvent("drop", { dataTransfer });
}

export const tabs = (page: Page) => page.getByRole("group", { name: "Files" }).getByRole("button");
export const seats = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");
export const choice = (page: Page, name: string) => page.getByRole("combobox", { name });

async function giveName(page: Page, label: string, name: string) {
  await button(page, label).click();
  await page.getByRole("textbox", { name: "File name" }).fill(name);
  await button(page, "OK").click();
}

export const rename = (page: Page, name: string) => giveName(page, "Rename", name);

export async function newFile(page: Page, name: string, text: string) {
  await giveName(page, "New", name);
  await expect(button(page, name)).toHaveAttribute("aria-pressed", "true");
  await paste(editor(page, name.endsWith(".rhai") ? "Script" : "Rules file"), text);
}

/** Undoes the newest entry of the history that has these words. */
export async function bringBack(page: Page, action: string) {
  await button(page, "History").click();
  const entry = page.getByRole("dialog").getByRole("listitem").filter({ hasText: action }).first();
  await entry.getByRole("button").click();
}

export async function withRules(page: Page, text: string) {
  await page.goto("#rules");
  await paste(editor(page), text);
}

/** A row of the odds, with a cell for the parent, the rules and the change. */
export const figures = (page: Page, label: string) => page.getByRole("row", { name: label }).getByRole("cell");

export async function start(page: Page, name: string) {
  await goTo(page, "Play");
  await page.getByRole("textbox", { name: "Name" }).fill(name);
  await button(page, "Start").click();
}

export async function link(page: Page): Promise<string> {
  await button(page, "Share").click();
  const field = page.getByRole("textbox", { name: "Link" });
  await expect(field).toBeVisible();
  const address = await field.inputValue();
  await button(page, "Done").click();
  return address;
}

export async function inFreshBrowser(browser: Browser, address: string): Promise<Page> {
  const page = await (await browser.newContext()).newPage();
  await page.goto(address);
  return page;
}
