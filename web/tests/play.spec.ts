import type { Page } from "@playwright/test";

import {
  bringBack,
  choice,
  repoText,
  seats,
  button,
  cherryo,
  download,
  expect,
  goTo,
  open,
  picker,
  repo,
  start,
  test,
  upload,
  withRules,
} from "./support";

/** Every spin is a fox, so the game is known though its spins are random. */
const FOXES = `extends: steal
seats: 3
cherries: 2
by_seat: {2: {basket: 1}, 3: {basket: 1}}
spinner: {1: null, 2: null, 3: null, 4: null, bird: null, dog: null, spill: null}
`;
const caption = (page: Page) => page.locator(".caption");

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
  expect(await download(page, "Download all")).toBe("game.yaml game.txt my-assignment.yaml");
  expect(cherryo(["verify", "game.yaml"], test.info().outputPath())).toContain("1 passed");
});

test("every built-in can be played, and verifies wherever it is stopped", async ({ page }) => {
  await page.goto("#play");
  await expect(picker(page)).toBeVisible();
  const names = await picker(page).locator("[label='Built in'] option").allTextContents();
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

  await page.reload();
  await bringBack(page, "Dropped the rest of the game");
  await expect(page.getByText("Step 4 of 4")).toBeVisible();
  await bringBack(page, "Undid: Dropped");
  await expect(page.getByText("Step 2 of 2")).toBeVisible();
});

test("a log under rules that are not here says which to open", async ({ page }) => {
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "rules: ../house.yaml\nspins: [1]"));
  await expect(page.getByRole("alert")).toContainText("This log is played under house.yaml");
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

test("a computer's spin is told by its name, and so is its win", async ({ page }) => {
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "players: [Mia, C]\nspins: [1, 4]"));
  await expect(caption(page)).toHaveText("Alphie spun 4Alphie goes up from 0 to 4.");
  await open(page, "Open log", upload("game.yaml", "players: [Mia, C]\nspins: [1, 4, 1, 4, 1, 2]"));
  await expect(caption(page)).toContainText("Alphie won in 3 rounds");
  await expect(caption(page)).not.toContainText(/you/i);
  await expect(page.getByRole("group", { name: "Transcript" })).toContainText("Hi Ho! Cherry-O, you win.");
});

test("a computer waits while the last spin is read aloud", async ({ page }) => {
  await page.clock.install();
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "players: [Mia, C, C]\nspins: [1]"));
  await choice(page, "Pace").selectOption("Read aloud");
  await page.clock.pauseAt(Date.now() + 60_000);
  await button(page, "Continue").click();
  await expect(async () => {
    await page.clock.runFor(20);
    await expect(caption(page)).toContainText("Alphie spun", { timeout: 50 });
  }).toPass();
  await page.clock.runFor(1_000);
  await expect(page.getByText("Step 2 of 2")).toBeVisible();
  await page.clock.resume();
  await expect(caption(page)).toContainText("Bettie spun");
});

test("counters and teams are on show, and a counter that holds a secret is not", async ({ page }) => {
  await page.goto("#play");
  await open(page, "Open log", upload("game.yaml", "rules: team\nspins: [bird, bird]"));
  await expect(page.getByRole("group", { name: "Counters" })).toHaveText("Birds 2");
  await open(page, "Open log", upload("game.yaml", "rules: partners\nspins: [1]"));
  await expect(seats(page).first()).toContainText("with Deltie");

  const hide = 'fn on_spill(face) { this.set_count("prize", this.draw("door", 0..3)); }';
  await withRules(page, `extends: classic\ncounters: {prize: {max: 2}}\nscript: "${hide.replaceAll('"', '\\"')}"`);
  await goTo(page, "Play");
  for (const door of [0, 2]) {
    await open(page, "Open log", upload("game.yaml", `spins: [${"1, ".repeat(door)}spill, {door: ${door}}]`));
    await expect(page.getByText(`Step ${door + 1} of`)).toBeVisible();
    await expect(page.getByText("Prize")).toHaveCount(0);
  }
});

test("Pig and craps have dice and scores, and no trees", async ({ page }) => {
  await page.goto("#play");
  await picker(page).selectOption("pig.yaml");
  await open(page, "Open log", upload("game.yaml", "players: [Ann, C]\nspins: [5, {again: r}, 3]"));
  await expect(caption(page)).toContainText("Ann rolled 3");
  await expect(page.getByRole("group", { name: "Counters" })).toHaveText("Total 8");
  await expect(page.locator(".die circle")).toHaveCount(3);
  await expect(page.locator(".tree, .spinner")).toHaveCount(0);

  await picker(page).selectOption("craps.yaml");
  await open(page, "Open log", upload("game.yaml", "spins: [{bet: 3}, roll, {die: 2}, {die: 4}]"));
  await expect(caption(page)).toContainText("Player 1 rolled 2 and 4");
  await expect(seats(page)).toHaveText("Player 110Money, goal 20");
  await expect(button(page, "Roll for Player 1")).toBeVisible();
});

test("a double tap does one thing", async ({ page }) => {
  await withRules(page, "extends: team\nspinner: {2: null, 3: null, 4: null, bird: null, dog: null, spill: null}");
  await goTo(page, "Play");
  await open(page, "Open log", upload("game.yaml", "players: [Ann, Bo]\nspins: [1]"));
  await button(page, "2 Bo").dblclick({ delay: 80 });
  await expect(button(page, "Spin for Bo")).toBeEnabled();
  await expect(page.getByText("Step 2 of 2")).toBeVisible();
});

test("a faulty log leaves the game as it was, and a new game keeps the number of players", async ({ page }) => {
  await page.goto("#play");
  await choice(page, "Players").selectOption("1");
  await start(page, "Ann");
  await button(page, "Spin for Ann").click();
  await open(page, "Open log", upload("game.yaml", "spins: [1, brid]"));
  await expect(page.getByRole("alert")).toContainText("Did you mean bird");
  await page.reload();
  await expect(page.getByText("Step 1 of 1")).toBeVisible();

  await button(page, "New game").click();
  await expect(choice(page, "Players")).toHaveValue("1");
  await button(page, "Start").click();
  await button(page, "Bring it back").click();
  await expect(page.getByText("Step 1 of 1")).toBeVisible();
});

test("a game that is too large for best play is refused when the players sit down", async ({ page }) => {
  await withRules(page, repoText("examples/pig.yaml").replace("seats: 2", "seats: 3"));
  await goTo(page, "Play");
  await page.getByRole("group", { name: "Seat 2" }).getByRole("combobox", { name: "Strategy" }).selectOption("best");
  await start(page, "Ann");
  await expect(page.getByRole("alert")).toContainText("Give that seat another strategy", { timeout: 120_000 });
  await expect(button(page, "Start")).toBeVisible();
});
