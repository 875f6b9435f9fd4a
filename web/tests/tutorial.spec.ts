// docs/variants.md, done in the page. Its files are read from that page, so the two cannot drift apart.

import type { Page } from "@playwright/test";

import { button, choice, editor, expect, figures, newFile, open, paste, repo, repoText, test } from "./support";

const BLOCKS = [...repoText("docs/variants.md").matchAll(/```(?:yaml|rhai)\n(?:#|\/\/) (\S+)\n([^`]*)```/g)];
const versionsOf = (name: string) => BLOCKS.filter((block) => block[1] === name).map((block) => block[2] ?? "");
const make = (page: Page, name: string) => newFile(page, name, versionsOf(name)[0] ?? "");

async function expectLine(page: Page, rules: string, spins: string, line: string) {
  await paste(editor(page, "Spins to try"), spins);
  await expect(page.locator("details", { hasText: `Under ${rules}:` })).toContainText(line);
}

test("a number is changed, a face is added, and a strategy is seated", async ({ page }) => {
  await page.goto("#rules");
  await make(page, "house.yaml");
  await expectLine(page, "house.yaml", "4 1 1 1 dog", "A dog took 3 cherries. You now have 1 cherries.");
  await expect(page.getByText("spinner.dog.amount 2 → 3")).toBeVisible();
  await open(page, "Open log", repo("replays/edges.yaml"));
  await expect(page.getByText("Under assignment: Zoë in 6 rounds")).toBeVisible();
  await expect(page.getByText("Under house.yaml: Bettie in 2 rounds")).toBeVisible();

  const withLadder = versionsOf("house.yaml")[1] ?? "";
  await paste(editor(page), withLadder);
  await make(page, "house.rhai");
  await expectLine(page, "house.yaml", "players: [Timmy]\nspins: [ladder, {climb: yes}]", "and pick 5 cherries");
  await button(page, "Look for faults").click();
  await expect(page.getByText("No faults found.")).toBeVisible();

  await make(page, "wise.rhai");
  await expect(page.getByText("house.yaml does not use this script yet")).toBeVisible();
  await button(page, "house.yaml").click();
  await paste(editor(page), withLadder.replace("script: house.rhai", "script: [house.rhai, wise.rhai]"));
  await choice(page, "Players").selectOption("2");
  await choice(page, "Seat 2 plays").selectOption("wise");
  await expect(figures(page, "Seat 1 wins").nth(1)).toHaveText("random 46.49%");
  await expect(figures(page, "Seat 2 wins").nth(1)).toHaveText("wise 53.51%");
});

test("each recipe has its figures", async ({ page }) => {
  const firstSeat = figures(page, "Seat 1 wins").nth(1);
  await page.goto("#rules");
  await make(page, "first.yaml");
  await expect(firstSeat).toHaveText("25.00%");
  await make(page, "dice.yaml");
  await expectLine(page, "dice.yaml", "spins: [1, {die: 2}, {die: 1}]", "You picked 3 cherries");

  await newFile(page, "cap.yaml", versionsOf("cap.yaml")[0]?.replace("rounds: 3", "rounds: 1") ?? "");
  await choice(page, "Players").selectOption("2");
  await expect(firstSeat).toHaveText("63.27%");
  await expectLine(page, "cap.yaml", "2 1 2 dog", "Alphie and Deltie won the game in 1 rounds.");

  await make(page, "fruit.yaml");
  await expect(firstSeat).toHaveText("27.69%");
  await expectLine(page, "fruit.yaml", "2 3 4 2", "Deltie has 4 pears.");
});
