import type { Page } from "@playwright/test";

import { button, cherryo, download, expect, goTo, open, picker, repo, start, test, upload, withRules } from "./support";

/** Every spin is a fox, so the game is known though its spins are random. */
const FOXES = `extends: steal
seats: 3
cherries: 2
by_seat: {2: {basket: 1}, 3: {basket: 1}}
spinner: {1: null, 2: null, 3: null, 4: null, bird: null, dog: null, spill: null}
`;
const seats = (page: Page) => page.getByRole("list", { name: "Players" }).getByRole("listitem");

test("a family spins, answers, undoes, and downloads a game that the command verifies", async ({ page }) => {
  await withRules(page, FOXES);
  await start(page, "Zoë");
  await expect(page.getByRole("img", { name: "Spinner: fox 100%" })).toBeVisible();
  await button(page, "Spin for Zoë").click();
  await expect(page.getByText("Steal from which player (2 or 3)?")).toBeVisible();
  await button(page, "3 Bettie").click();
  await expect(page.getByRole("group", { name: "Transcript" })).toContainText("took 1 cherries from Bettie");

  await expect(button(page, "Play again")).toBeVisible();
  await expect(seats(page)).toHaveText(["Zoë0 of 2", "AlphieWon with 2 of 2", "Bettie0 of 2"]);
  await button(page, "Undo").click();
  await expect(seats(page)).toHaveText(["Zoë0 of 2", "Alphie1 of 2", "Bettie1 of 2"]);

  await page.reload();
  await button(page, "2 Alphie").click();
  await expect(button(page, "Play again")).toBeVisible();
  expect(await download(page, "Download log")).toContain("{victim: 2}");
  await download(page, "Download transcript");
  await download(page, "Download my-assignment.yaml");
  expect(cherryo(["verify", "game.yaml"], test.info().outputPath())).toContain("1 passed");
});

test("every built-in can be played, and verifies wherever it is stopped", async ({ page }) => {
  await page.goto("#play");
  await expect(picker(page)).toBeVisible();
  const names = await picker(page).getByRole("option").allTextContents();
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    await picker(page).selectOption(name);
    await start(page, "Ann");
    await button(page, "Spin for Ann").click();
    await expect(page.getByText(/Step [1-9]/)).toBeVisible();
    // Looking back stops the computers.
    await button(page, "Step back").click();
    await expect(button(page, "Play on from here")).toBeVisible();
    expect(await download(page, "Download log")).toContain(`rules: ${name}`);
    await download(page, "Download transcript");
    expect(cherryo(["verify", "game.yaml"], test.info().outputPath())).toContain("1 passed");
  }
});

test("a hint uses only what has been shown, and so does the page", async ({ page }) => {
  await page.goto("#rules");
  await open(page, "Open", repo("tests/fixtures/games/monty.yaml"));
  await expect(button(page, "monty.yaml")).toBeVisible();
  await goTo(page, "Play");
  const screens = [];
  for (const spins of ["{car: 1}, {door: 1}, {host: 2}", "{car: 3}, {door: 1}"]) {
    await open(page, "Open log", upload("game.yaml", `rules: monty.yaml\nplayers: [Ann]\nspins: [show, ${spins}]`));
    await expect(page.getByText("to win")).toHaveCount(0);
    await button(page, "Hint").click();
    await expect(button(page, /^switch/)).toContainText("66.7% to win");
    screens.push(await page.locator(".board").innerText());
  }
  expect(screens[0]).toBe(screens[1]);
});

test("a log is stepped through, and played on from any step", async ({ page }) => {
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "players: [Ann, Bo]\nspins: [3, 4, dog, spill]"));
  await expect(seats(page)).toHaveText(["Ann1 of 10", "Bo0 of 10"]);
  await button(page, "Step back").click();
  await expect(seats(page)).toHaveText(["Ann1 of 10", "Bo4 of 10"]);
  await expect(page.getByText("Ann spun dog")).toBeVisible();
  await page.getByRole("slider").press("Home");
  await button(page, "Step on").click();
  await expect(seats(page)).toHaveText(["Ann3 of 10", "Bo0 of 10"]);
  expect(await download(page, "Download log")).toContain("spill");

  await button(page, "Play on from here").click();
  await button(page, "Spin for Bo").click();
  await expect(page.getByText("Step 2 of 2")).toBeVisible();
});

test("a log under rules that are not here says which to open", async ({ page }) => {
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "rules: ../house.yaml\nspins: [1]"));
  await expect(page.getByRole("alert")).toContainText("game.yaml is played under house.yaml");
});

test("a computer that plays best answers for itself", async ({ page }) => {
  await withRules(page, FOXES);
  await goTo(page, "Play");
  const first = page.getByRole("group", { name: "Seat 1" });
  await first.getByRole("combobox", { name: "Kind" }).selectOption("Computer");
  await first.getByRole("combobox", { name: "Strategy" }).selectOption("best");
  await button(page, "Start").click();
  await expect(button(page, "Play again")).toBeVisible();
  expect(await download(page, "Download log")).toMatch(/computer:best[^]*victim/);
});
