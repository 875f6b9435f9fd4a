// The visitor's files, and the history that keeps any of them from being lost.

import {
  bringBack,
  button,
  cherryo,
  download,
  drop,
  editor,
  expect,
  figures,
  goTo,
  link,
  newFile,
  open,
  paste,
  picker,
  rename,
  seats,
  tabs,
  test,
  upload,
  withRules,
} from "./support";

const HUNGRY = "extends: assignment\nspinner:\n  dog: {amount: 4}\n  spill: {weight: 0}\n";
const FOX = {
  "fox.yaml": "extends: classic\nscript: [a.rhai, b.rhai]\n",
  "a.rhai": "fn on_spill(face) { this.pick(1); }",
  "b.rhai": "fn on_take(face) { this.pick(2); }",
};

test("a child, its parent and its script are joined in whatever order they are opened", async ({ page }) => {
  await page.goto("#rules");
  await open(page, "Open", upload("my script.rhai", "fn unused() {}"));
  await open(page, "Open", upload("child.yaml", "extends: my parent.yaml\nscript: my script.rhai\n"));
  await expect(page.getByRole("alert")).toContainText("press Open to add my parent.yaml");
  await open(page, "Open", upload("my parent.yaml", HUNGRY));
  await expect(figures(page, "Mean rounds")).toHaveText(["6.81", "6.81", ""]);
  await expect(picker(page)).toHaveValue("child.yaml");
});

test("two unrelated rules files are two rule sets, each with its own errors", async ({ page }) => {
  await page.goto("#rules");
  await open(page, "Open", [upload("good.yaml", HUNGRY), upload("bad.yaml", "extends: classic\ncherries: 0")]);
  await expect(figures(page, "Mean rounds").nth(1)).toHaveText("6.81");
  await button(page, "bad.yaml").click();
  await expect(page.getByRole("alert")).toContainText("bad.yaml, line 2");
});

test("Remove takes one file, which can be had back after other notices and a reload", async ({ page }) => {
  await page.goto("#rules");
  await drop(page, FOX);
  await button(page, "a.rhai").click();
  await button(page, "Remove").dblclick();
  await expect(tabs(page)).toHaveText(["b.rhai", "fox.yaml"]);
  await open(page, "Open", upload("a.out", "\0"));
  await page.reload();
  await bringBack(page, "Removed a.rhai");
  await button(page, "a.rhai").click();
  await expect(editor(page, "Script")).toHaveText(FOX["a.rhai"]);
});

test("to bring a file back keeps the newer work too", async ({ page }) => {
  await page.goto("#rules");
  await drop(page, FOX);
  await expect(tabs(page)).toHaveCount(3);
  await open(page, "Open", upload("a.rhai", "// second"));
  await expect(editor(page, "Script")).toHaveText("// second");
  await editor(page, "Script").press("End");
  await page.keyboard.type(", and edited");
  await bringBack(page, "Replaced a.rhai");
  await expect(editor(page, "Script")).toHaveText(FOX["a.rhai"]);
  await bringBack(page, "Undid: Replaced a.rhai");
  await expect(editor(page, "Script")).toHaveText("// second, and edited");
});

test("deleted text comes back with Ctrl+Z after another tab or view, and from the history after a reload", async ({
  page,
}) => {
  await page.goto("#rules");
  await drop(page, FOX);
  await expect(editor(page)).toContainText("a.rhai");
  const deleteAll = async () => {
    await editor(page).press("ControlOrMeta+a");
    await editor(page).press("Delete");
    await expect(editor(page).locator(".cm-line")).toHaveText([""]);
  };
  await deleteAll();
  await button(page, "b.rhai").click();
  await goTo(page, "Check");
  await goTo(page, "Rules");
  await button(page, "fox.yaml").click();
  await editor(page).press("ControlOrMeta+z");
  await expect(editor(page)).toContainText("a.rhai");

  await deleteAll();
  await page.reload();
  await bringBack(page, "Edited fox.yaml");
  await expect(editor(page)).toContainText("a.rhai");
});

test("a renamed file keeps its users and its game, and a zip of it all runs as it is", async ({ page }) => {
  await page.goto("#rules");
  await drop(page, { ...FOX, "game.yaml": "rules: fox.yaml\nspins: [spill]" });
  await expect(seats(page).first()).toContainText("1 of 10");
  await goTo(page, "Rules");
  await newFile(page, "cub.yaml", "extends: fox.yaml\n");
  await button(page, "b.rhai").click();
  await rename(page, "a.rhai");
  await expect(page.getByRole("dialog")).toContainText("You already have a file called a.rhai");
  await button(page, "Cancel").click();
  await rename(page, "take 2.rhai");
  await button(page, "fox.yaml").click();
  await rename(page, "vixen.yaml");

  expect(await download(page, "Download all")).toBe("a.rhai cub.yaml take 2.rhai vixen.yaml");
  expect(cherryo(["rules", "lint", "cub.yaml"], test.info().outputPath())).toContain("1 passed");
  await goTo(page, "Play");
  await expect(seats(page).first()).toContainText("1 of 10");
});

test("a zip that was downloaded opens again", async ({ page, browser, baseURL }) => {
  await page.goto("#rules");
  await drop(page, FOX);
  await expect(tabs(page)).toHaveCount(3);
  await download(page, "Download");
  const other = await browser.newPage();
  await other.goto(`${String(baseURL)}#rules`);
  await open(other, "Open", test.info().outputPath("fox.zip"));
  await expect(tabs(other)).toHaveText(["a.rhai", "b.rhai", "fox.yaml"]);
});

test("two tabs share their files, and a file of the same name replaces none", async ({ page, context }) => {
  await withRules(page, HUNGRY);
  const other = await context.newPage();
  await other.goto("#rules");
  await open(other, "Open", upload("my-assignment.yaml", "extends: classic\n"));
  await expect(tabs(page)).toHaveText(["my-assignment-2.yaml", "my-assignment.yaml"]);
  await page.reload();
  await button(page, "my-assignment.yaml").click();
  await expect(editor(page)).toContainText("amount: 4");
});

test("the warning that storage is full stays until there is room", async ({ page }) => {
  await page.goto("#rules");
  await expect(editor(page)).toBeVisible();
  await page.evaluate(() => {
    for (let size = 2 ** 22, count = 0; size >= 1;) {
      try {
        localStorage.setItem(`filler${count++}`, "x".repeat(size));
      } catch {
        size /= 2;
      }
    }
  });
  const warning = page.getByText("This browser cannot store all of your work");
  await paste(editor(page), HUNGRY);
  await link(page);
  await expect(warning).toBeVisible();
  await page.evaluate(() => localStorage.removeItem("filler0"));
  await editor(page).press("#");
  await expect(warning).toHaveCount(0);
});
