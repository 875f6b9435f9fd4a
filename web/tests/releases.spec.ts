// What earlier releases stored, and rules whose dialogue is not the assignment's.

import { button, cherryo, download, seats, editor, expect, goTo, picker, repoText, test, withRules } from "./support";

const stored = (name: string) =>
  JSON.parse(repoText(`tests/releases/3790dc5/playground/${name}.json`)) as Record<string, string>;

test("links of the first playground open whole", async ({ page }) => {
  const { rules = "", play = "", check = "" } = stored("links");
  await page.goto(rules);
  await expect(editor(page)).toContainText("standings_at: before_heading");
  await expect(page.getByRole("row", { name: "Mean rounds" })).toBeVisible();
  await page.goto(play);
  await expect(page.getByText("Step 3 of 4")).toBeVisible();
  await page.goto(check);
  await expect(page.getByRole("heading", { name: "No mistakes in this game under steal" })).toBeVisible();
});

test("work that the first playground kept opens whole", async ({ page }) => {
  await page.addInitScript(
    (entries) => {
      for (const [key, value] of entries) localStorage.setItem(key, value);
    },
    Object.entries(stored("storage")),
  );
  await page.goto("#check");
  await expect(page.getByRole("heading", { name: "No mistakes in this game under steal" })).toBeVisible();
  await picker(page).selectOption({ label: "house.yaml" });
  await goTo(page, "Play");
  await expect(page.getByText("Step 4 of 4")).toBeVisible();
});

test("earlier rule sets whose files share names all open, and a damaged one hides no other", async ({ page }) => {
  const set = (id: string, amount: number) => ({
    id,
    rules: {
      name: "house.yaml",
      files: [
        { name: "house.yaml", text: "extends: classic\nscript: scripts/house.rhai\n" },
        { name: "house.rhai", text: `fn on_spill(face) { this.pick(${amount}); }` },
      ],
    },
  });
  const log = "rules: house.yaml\nspins: [spill]";
  const entries = { "rule-sets": [set("a", 3), { id: "broken" }, set("b", 5)], games: { a: log, b: log }, chosen: "b" };
  await page.addInitScript((entries) => {
    for (const [key, value] of Object.entries(entries)) localStorage.setItem(`cherryo.${key}`, JSON.stringify(value));
  }, entries);
  await page.goto("#play");
  await expect(page.getByText("Some of your stored rules were damaged")).toBeVisible();
  await expect(seats(page).first()).toContainText("5 of 10");
  await page.reload();
  await picker(page).selectOption("house.yaml");
  await expect(seats(page).first()).toContainText("3 of 10");

  await goTo(page, "Rules");
  expect(await download(page, "Download")).toBe("house.yaml house.rhai");
  expect(cherryo(["rules", "lint", "house.yaml"], test.info().outputPath())).toContain("1 passed");
});

test("the rules say who may sit down, and a turn may start with a question", async ({ page }) => {
  await withRules(page, repoText("examples/homework/craps/rules.yaml"));
  await goTo(page, "Play");
  await expect(page.getByRole("combobox", { name: "Kind" })).toBeDisabled();
  await expect(page.getByRole("textbox", { name: "Name" })).toHaveCount(0);
  await button(page, "Start").click();
  await button(page, "0").click();
  await expect(page.getByText("You leave with $10.").first()).toBeVisible();
});
