import {
  button,
  cherryo,
  download,
  editor,
  expect,
  figures,
  choice,
  drop,
  newFile,
  paste,
  picker,
  test,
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
  const names = await picker(page).locator("[label='Built in'] option").allTextContents();
  expect(names.length).toBeGreaterThan(5);
  for (const name of names) {
    await picker(page).selectOption(name);
    await expect(editor(page)).toContainText(`extends: ${name}`);
    await download(page, "Download");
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

test("completion leaves Enter alone after a whole word, replaces a word from its middle, and knows the script", async ({
  page,
}) => {
  const offered = page.getByRole("listbox").getByRole("option");
  await withRules(page, "");
  await page.keyboard.type("extends: steal", { delay: 30 });
  await expect(offered).toHaveCount(0);
  await page.keyboard.type("\ncheries: 5");
  for (let presses = 0; presses < "ies: 5".length; presses++) await page.keyboard.press("ArrowLeft");
  await page.keyboard.press("Control+Space");
  await offered.filter({ hasText: /^cherries/ }).click();
  await expect(editor(page).locator(".cm-line")).toHaveText(["extends: steal", "cherries: 5"]);

  await expect(page.getByText("cherries 10 → 5")).toBeVisible();
  await page.keyboard.press("End");
  await page.keyboard.type("\nstrategy: l");
  await expect(offered).toHaveText(["leader"]);
  await paste(editor(page), "extends: steal\nspinner:\n  sun: {effect: ");
  await page.keyboard.type("ste");
  await expect(offered).toHaveText(["steal"]);
  await paste(editor(page), "script: |\n  fn on_pick(face) { this");
  await page.keyboard.type(".put");
  await expect(offered).toHaveText(["put_back(n)"]);
});

test("an error far down, or in another file, is brought into view, and no figure stays beside it", async ({ page }) => {
  await withRules(page, HUNGRY);
  await expect(page.getByText("Changed from assignment")).toBeVisible();
  await paste(editor(page), `extends: assignment\ncherries: 0\n${"#\n".repeat(200)}`);
  await expect(page.locator(".line-wrong")).toBeInViewport();
  await expect(page.getByText(/Changed from|Mean rounds/)).toHaveCount(0);

  await picker(page).focus();
  await drop(page, {
    "fox.yaml": "extends: classic\nscript: fox.rhai",
    "fox.rhai": "\nfn on_spill(face) { this.pik(1); }",
  });
  await expect(editor(page, "Script").locator(".underlined")).toHaveText("pik");
});

test("a bad amount is blamed on the line that has it", async ({ page }) => {
  await withRules(page, "extends: assignment\nspinner:\n  dog: {amount: -2}\n");
  await expect(page.locator(".underlined")).toHaveText("-2");
});

test("any two rule sets can be compared, in the command's terms", async ({ page }) => {
  await withRules(
    page,
    "extends: assignment\nseats: 1\nspinner: {1: null, 3: null, dog: {amount: 1}, bird: null, spill: null}",
  );
  await newFile(page, "long.yaml", "extends: assignment\ncherries: 1000\n");
  await expect(figures(page, "Mean rounds").nth(1)).toHaveText(/^\d\.\d\de\d+$/);
  await choice(page, "Compare with").selectOption("my-assignment.yaml");
  await expect(page.getByRole("columnheader", { name: "my-assignment.yaml" })).toBeVisible();

  await paste(
    editor(page),
    "extends: assignment\ncherries: 3\nseats: 1\nspinner: {1: null, 4: null, bird: null, dog: null, spill: null}",
  );
  await expect(page.getByText("A game of long.yaml may never end: the chance is 50.00%")).toBeVisible();
  await button(page, "Look for faults").click();
  await expect(page.getByRole("region", { name: "Faults" })).toContainText("The game cannot end, after the spins [2]");
});
