import type { Page } from "@playwright/test";
import axe from "axe-core";

import {
  button,
  editor,
  expect,
  figures,
  goTo,
  open,
  paste,
  picker,
  repoText,
  start,
  test,
  upload,
  withRules,
} from "./support";

const FOX_TO_ANSWER = "rules: steal\nplayers: [Timmy, Sally, C, C]\nspins: [3, 4, 2, 4, 2, 3, bird, 1, fox]";

async function expectUsable(page: Page, view: string) {
  await page.screenshot({ path: test.info().outputPath(`${view}.png`), fullPage: true });
  await page.evaluate(axe.source);
  const { violations } = await page.evaluate<axe.AxeResults>("axe.run()");
  expect(violations.flatMap(({ id, nodes }) => nodes.map(({ html }) => `${view}: ${id}: ${html}`))).toEqual([]);
  expect(await page.evaluate(() => document.documentElement.scrollWidth)).toBe(page.viewportSize()?.width);
}

for (const colorScheme of ["light", "dark"] as const) {
  for (const width of [360, 1280]) {
    test(`every view is legible and fits, in ${colorScheme} at ${width} pixels`, async ({ page }) => {
      await page.emulateMedia({ colorScheme });
      await page.setViewportSize({ width, height: 760 });

      await page.goto("");
      await expect(page.getByRole("link", { name: "Try a rule" })).toBeVisible();
      await expectUsable(page, "start");

      await goTo(page, "Check");
      await paste(editor(page, "output"), repoText("examples/student-output.txt"));
      await paste(editor(page, "Spin log"), "bird 1 4 4");
      await expect(page.getByText("The log does not fit")).toBeVisible();
      await expectUsable(page, "check");

      await goTo(page, "Rules");
      await page.getByText("dog: {effect: take, amount: 2}").click();
      await page.keyboard.press("End");
      await page.keyboard.insertText("\n  sun: {effect: pick, amount: 5, weight: 2}");
      await expect(figures(page, "Mean rounds").nth(1)).toHaveText("5.16");
      await expect(page.locator(".results")).toHaveCSS("opacity", "1");
      await expectUsable(page, "rules");

      await goTo(page, "Play");
      await expect(button(page, "Start")).toBeVisible();
      await expectUsable(page, "seating");
      await open(page, "Open log", upload("game.yaml", FOX_TO_ANSWER));
      await expect(button(page, "Hint")).toBeVisible();
      await expect(button(page, "Hint")).toBeInViewport();
      await expectUsable(page, "play");

      await button(page, "Close").click();
      await picker(page).selectOption("craps.yaml");
      await open(page, "Open log", upload("game.yaml", "spins: [{bet: 3}, roll, {die: 2}, {die: 4}]"));
      await expect(button(page, "Roll for Player 1")).toBeInViewport();
      await expectUsable(page, "craps");

      await button(page, "History").click();
      await expectUsable(page, "history");
    });
  }
}

test("the keyboard alone leaves the editor, seats a player and plays a game", async ({ page }) => {
  const tabTo = async (text: string) => {
    const focused = () => page.evaluate(() => document.activeElement?.ariaLabel ?? document.activeElement?.textContent);
    for (let presses = 0; (await focused()) !== text; presses++) {
      expect(presses, text).toBeLessThan(60);
      await page.keyboard.press("Tab");
    }
  };
  await withRules(page, "extends: team\nseats: 2\ncherries: 1\nspinner: {bird: null, dog: null, spill: null}");
  await tabTo("Play");
  await page.keyboard.press("Enter");
  await expect(button(page, "Start")).toBeVisible();
  await tabTo("Name");
  await page.keyboard.type("Ann\n");
  for (const name of ["Spin for Ann", "1 Ann"]) {
    await expect(button(page, name)).toBeFocused();
    await expect(button(page, name)).toBeEnabled();
    await page.keyboard.press("Enter");
  }
  await expect(button(page, "Play again")).toBeFocused();
});

test("the needle turns, unless less motion is asked for", async ({ page }) => {
  await page.goto("#play");
  await start(page, "Ann");
  await expect(page.locator(".needle")).toHaveCSS("transition-property", "none");
  await page.emulateMedia({ reducedMotion: "no-preference" });
  const turned = page.locator(".needle").evaluate((needle) => {
    return new Promise((resolve) => needle.addEventListener("transitionend", () => resolve(true)));
  });
  await button(page, "Spin for Ann").click();
  expect(await turned).toBe(true);
  await expect(page.getByText("Ann spun")).toBeVisible();
});
