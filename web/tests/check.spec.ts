import { readFileSync } from "node:fs";

import { button, editor, expect, open, paste, repo, repoText, test, upload } from "./support";

const OUTPUT = "Your program’s output";
const RIGHT = repoText("replays/handout.txt");
const PICK = "You picked 2 cherries. You now have 2 cherries.";
const WRONG_PICK = "You picked 2 cherries. You now have 3 cherries.";

test("a pasted mistake is shown under its own line, until it is mended", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), RIGHT.replace(PICK, WRONG_PICK));

  await expect(page.getByRole("heading", { name: "1 mistake" })).toBeVisible();
  await expect(button(page, `Line ${RIGHT.split("\n").indexOf(PICK) + 1}`)).toBeVisible();
  await expect(page.locator(".line-wrong")).toHaveText(WRONG_PICK);
  await expect(page.locator(".line-wrong + .remark")).toContainText("should have 2");

  await page.reload();
  await expect(page.locator(".line-wrong")).toHaveText(WRONG_PICK);
  await paste(editor(page, OUTPUT), RIGHT);
  await expect(page.getByRole("heading", { name: "No mistakes" })).toBeVisible();
  await expect(page.locator(".line-wrong")).toHaveCount(0);
});

test("the first finding of each new text is brought into view", async ({ page }) => {
  await page.goto("#check");
  await open(page, "Open output", upload("out.txt", RIGHT.replace("in 16 rounds", "in 17 rounds")));
  await expect(page.locator(".line-wrong", { hasText: "in 17 rounds" })).toBeInViewport();
  await paste(editor(page, OUTPUT), RIGHT.replace(PICK, WRONG_PICK));
  await expect(page.locator(".line-wrong", { hasText: WRONG_PICK })).toBeInViewport();
});

for (const name of ["utf16", "crlf-bom", "colour", "typescript"]) {
  test(`a dropped transcript that was saved as ${name} is read cleanly`, async ({ page }) => {
    await page.goto("#check");
    const bytes = [...readFileSync(repo(`tests/fixtures/saved-transcripts/${name}.txt`))];
    const dataTransfer = await page.evaluateHandle((bytes) => {
      const transfer = new DataTransfer();
      transfer.items.add(new File([new Uint8Array(bytes)], "out.txt"));
      return transfer;
    }, bytes);
    await editor(page, OUTPUT).dispatchEvent("drop", { dataTransfer });
    await expect(page.getByRole("heading", { name: "No mistakes" })).toBeVisible();
  });
}

test("with a log, the lines that differ from its replay are shown", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), RIGHT.replace(PICK, WRONG_PICK));
  await open(page, "Open log", repo("replays/handout.yaml"));
  await expect(page.locator(".diff .transcript")).toHaveText([new RegExp(WRONG_PICK)]);
  await expect(page.locator(".diff .replay")).toHaveText([new RegExp(PICK)]);
  await expect(page.getByRole("heading", { name: "1 mistake" })).toBeVisible();
});

test("a log of bare spins takes its players from the transcript", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), repoText("tests/fixtures/logs/spins-expected.txt"));
  await paste(editor(page, "Spin log"), repoText("tests/fixtures/logs/spins.txt"));
  await expect(page.getByText("Every line is the same.")).toBeVisible();

  await paste(editor(page, "Spin log"), "2\nbrid");
  await expect(page.getByRole("alert")).toContainText(/log, line 2.*Did you mean bird/);
});

test("a right transcript is not accused on the word of a wrong log", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), RIGHT);
  await paste(editor(page, "Spin log"), "4 spill 1 4");
  await expect(page.getByText("correct the log if that is a slip")).toBeVisible();
  await expect(page.getByRole("heading", { name: "No mistakes" })).toBeVisible();
});

test("a file that is not text is refused, and the text stays", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), "Mine");
  await open(page, "Open output", upload("a.out", "\x7fELF\0\0\0"));
  await expect(page.getByText("a.out is not a text file")).toBeVisible();
  await expect(editor(page, OUTPUT)).toHaveText("Mine");
});
