// Arriving at the page, and finding the way about it.

import { button, drop, editor, expect, picker, repoText, test } from "./support";

test("the bare address offers the three jobs, and Back returns to them", async ({ page }) => {
  await page.goto("");
  const jobs = page.getByRole("main").getByRole("link");
  await expect(jobs).toHaveText([/^Check my program’s output/, /^Try a rule/, /^Play/]);
  await jobs.nth(1).click();
  await expect(editor(page)).toBeVisible();
  await page.goBack();
  await expect(jobs).toHaveCount(3);
});

test("a file that is dropped anywhere goes to the view that suits it", async ({ page }) => {
  const shown = page.getByRole("navigation").locator("[aria-current]");
  await page.goto("");
  await drop(page, { "spins.txt": "3 dog 4" });
  await expect(page.getByText("Step 3 of 3")).toBeVisible();
  await drop(page, { "my rules.yaml": "extends: classic\ncherries: 7" });
  await expect(shown).toHaveText("Rules");
  await expect(picker(page)).toHaveValue("my rules.yaml");
  await picker(page).selectOption("assignment");
  await drop(page, { "output.txt": repoText("replays/handout.txt") });
  await expect(page.getByRole("heading", { name: "No mistakes" })).toBeVisible();
  await expect(page.getByRole("alert")).toHaveCount(0);
  await page.goBack();
  await expect(shown).toHaveText("Rules");
});

test("each homework is there to start from", async ({ page }) => {
  await page.goto("#rules");
  for (const name of ["pig", "craps", "chutes", "left-center-right"]) {
    await picker(page).selectOption(`${name}.yaml`);
    await expect(button(page, `${name}.yaml`)).toHaveAttribute("aria-pressed", "true");
    await expect(page.getByRole("columnheader", { name: `${name}.yaml` })).toBeVisible();
    await expect(page.getByRole("heading", { name: /^The odds (exact|from)/ })).toBeVisible();
  }
});

test("a site that lacks the engine says so", async ({ browser, baseURL }) => {
  const page = await browser.newPage();
  await page.route("**/*.wasm", (route) => route.fulfill({ status: 404 }));
  await page.goto(String(baseURL));
  await expect(page.getByText("a part of it is missing from this site")).toBeVisible();
});
