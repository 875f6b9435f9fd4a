import { writeFileSync } from "node:fs";

import {
  button,
  cherryo,
  download,
  editor,
  expect,
  figures,
  open,
  paste,
  picker,
  test,
  upload,
  withRules,
} from "./support";

const HUNGRY = "extends: assignment\nspinner:\n  dog: {amount: 4}\n  spill: {weight: 0}\n";

test("typing changes the odds and the charts beside the parent's, and survives a reload", async ({ page }) => {
  await page.goto("#rules");
  await expect(figures(page, "Mean rounds")).toHaveText(["9.10"]);
  const curves = page.getByRole("img", { name: "How long" }).locator("[aria-label=line] path");
  await expect(curves).toHaveCount(1);

  await page.getByText("cherries: 10", { exact: true }).click();
  await page.keyboard.press("End");
  await page.keyboard.press("Backspace");
  await page.keyboard.type("2");
  await expect(page.getByText("cherries 10 → 12")).toBeVisible();
  await expect(figures(page, "Mean rounds")).toHaveText(["9.10", /^1\d\.\d\d$/, /^\+/]);
  await expect(curves).toHaveCount(2);

  await page.reload();
  await expect(editor(page)).toContainText("cherries: 12");
});

test("each built-in's draft changes nothing", async ({ page }) => {
  await page.goto("#rules");
  await expect(picker(page)).toBeVisible();
  const names = await picker(page).getByRole("option").allTextContents();
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    await picker(page).selectOption(name);
    await expect(editor(page)).toContainText(`extends: ${name}`);
    await download(page, "Save");
    const draft = test.info().outputPath(`my-${name}.yaml`);
    const shown = (rules: string) => cherryo(["rules", "show", rules]).replace(/^description:.*\n/m, "");
    expect(shown(draft)).toBe(shown(name));
  }
});

test("keys and values are completed from the schema", async ({ page }) => {
  await withRules(page, "extends: assignment\n");
  const offered = page.getByRole("listbox").getByRole("option");
  const type = (text: string) => page.keyboard.type(text);

  await type("oversh");
  await expect(offered).toHaveText([/overshoot.*too high/]);
  await offered.click();
  await type("b");
  await expect(offered).toHaveText(["bust"]);
  await offered.click();
  await expect(editor(page)).toContainText("overshoot: bust");

  await paste(editor(page), "spinner:\n  bird: {amount: 1}\n  dog: {amount: 1, ");
  await type("wei");
  await expect(offered).toHaveText([/^weight/]);
  await paste(editor(page), "counters:\n  birds:\n    ");
  await page.keyboard.press("Control+Space");
  await expect(offered).toHaveText([/^max/, /^min/, /^scope/, /^start/]);
});

test("an error stands at its word, in the YAML or in a script inside it", async ({ page }) => {
  await withRules(page, "extends: assignment\nspinner:\n  🍒: {effect: pick, amuont: 1}\n");
  await expect(page.locator(".underlined")).toHaveText("amuont");
  await expect(page.locator(".line-wrong + .remark")).toContainText("Did you mean amount?");

  await paste(editor(page), "extends: assignment\nscript: |\n  fn on_spill(face) {\n\n    this.pik(1);\n  }\n");
  await expect(page.locator(".underlined")).toHaveText("pik");
  await expect(page.getByRole("alert")).toContainText("my-assignment.yaml, line 5");

  await paste(editor(page), HUNGRY);
  await expect(figures(page, "Mean rounds")).toHaveText(["9.10", "6.81", "−2.29"]);
  await expect(page.locator(".line-wrong")).toHaveCount(0);
});

test("what `rules new` writes opens a file at a time, and saves as it was", async ({ page }) => {
  const folder = test.info().outputPath();
  writeFileSync(`${folder}/hungry.yaml`, HUNGRY);
  cherryo(["rules", "new", "house.yaml", "--extends", "hungry.yaml"], folder);
  await page.goto("#rules");

  await open(page, "Open", `${folder}/house.yaml`);
  await expect(page.getByRole("alert")).toContainText("hungry.yaml has not been opened");
  await open(page, "Open", [`${folder}/hungry.yaml`, `${folder}/house.rhai`]);
  await expect(figures(page, "Mean rounds")).toHaveText(["6.81", "6.81", ""]);
  await button(page, "hungry.yaml").click();
  expect(await download(page, "Save")).toBe(HUNGRY);
});

test("no rules are lost to other rules, a file of the same name, Remove or another tab", async ({ page, context }) => {
  await withRules(page, HUNGRY);
  const other = await context.newPage();
  await other.goto("#rules");
  await open(other, "Open", upload("my-assignment.yaml", "extends: classic\n"));
  await expect(picker(page)).toContainText("my-assignment.yaml (2)");

  await picker(page).selectOption("assignment");
  await paste(editor(page), "extends: team\n");
  await button(page, "Remove").click();
  await button(page, "Bring it back").click();
  await page.reload();
  const kept = {
    "my-assignment.yaml": "amount: 4",
    "my-assignment.yaml (2)": "classic",
    "my-assignment-2.yaml": "team",
  };
  for (const [label, text] of Object.entries(kept)) {
    await picker(page).selectOption({ label });
    await expect(editor(page)).toContainText(text);
  }
});
