// The page and the command are one engine, so they must agree.

import { readdirSync } from "node:fs";

import { cherryo, download, expect, figures, open, picker, repo, repoText, test } from "./support";

const namesIn = (folder: string) =>
  readdirSync(repo(folder)).flatMap((file) => (file.endsWith(".yaml") ? [file.slice(0, -".yaml".length)] : []));

interface Odds {
  method: string;
  win: number[];
  gap: number;
  rounds: { mean: number; p50: number };
}

for (const name of namesIn("replays")) {
  test(`the replay ${name} has the command's transcript`, async ({ page }) => {
    await page.goto("#play");
    await open(page, "Open log", repo(`replays/${name}.yaml`));
    expect(await download(page, "Download transcript")).toBe(cherryo(["replay", `replays/${name}.yaml`]));
  });
}

const FILES = ["examples/pig.yaml", "tests/fixtures/games/hog.yaml", "tests/fixtures/games/monty.yaml"];

for (const rules of [...namesIn("rules"), ...FILES, "examples/first-orchard.yaml"]) {
  test(`${rules} has the command's odds`, async ({ page }) => {
    const report = cherryo(["odds", rules, "--seed", "1", "--format", "json"]);
    const [odds] = (JSON.parse(report) as { results: [Odds] }).results;
    await page.goto("#rules");
    if (rules.endsWith(".yaml")) {
      const script = /^script: (\S+\.rhai)/m.exec(repoText(rules))?.[1];
      await open(page, "Open", [repo(rules), ...(script ? [repo(`${rules}/../${script}`)] : [])]);
    } else {
      await picker(page).selectOption(rules);
    }
    await expect(page.getByRole("columnheader", { name: rules.split("/").at(-1), exact: true })).toBeVisible();
    if (rules.endsWith(".yaml")) await expect(page.getByRole("columnheader", { name: "Change" })).toBeVisible();

    const expected = [
      ["Mean rounds", odds.rounds.mean],
      ["50% end by round", odds.rounds.p50],
      ...(odds.win.length > 1 ? [["Gap", odds.gap] as const] : []),
      ...odds.win.map((chance, seat) => [`Seat ${seat + 1} wins`, chance] as const),
    ] as const;
    for (const [label, value] of expected) {
      const shown = await figures(page, label).locator("data").last().getAttribute("value");
      expect(Number(shown), label).toBeCloseTo(value, 9);
    }
    await expect(page.getByRole("heading", { name: "The odds" })).toContainText(
      odds.method === "exact" ? "exact" : "games",
    );
  });
}
