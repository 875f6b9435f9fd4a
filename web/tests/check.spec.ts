import { readFileSync } from "node:fs";

import { button, cherryo, drop, editor, picker, expect, open, paste, repo, repoText, test, upload } from "./support";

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
    await page.goto("");
    await drop(page, { "out.txt": readFileSync(repo(`tests/fixtures/saved-transcripts/${name}.txt`)) });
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
  await expect(page.getByText("Correct the log if it has a mistake")).toBeVisible();
  await expect(page.getByRole("heading", { name: "No mistakes" })).toBeVisible();
});

test("a file that is not text is refused, and the text stays", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), "Mine");
  await open(page, "Open output", upload("a.out", "\x7fELF\0\0\0"));
  await expect(page.getByText("a.out is not a text file")).toBeVisible();
  await expect(editor(page, OUTPUT)).toHaveText("Mine");
});

test("the verdict says where checking stopped, and how little one game shows", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), RIGHT.replace(PICK, WRONG_PICK));
  await expect(page.getByText("Checking stopped at the first broken rule")).toBeVisible();
  await expect(page.locator(".line-wrong + .remark")).toContainText("The rule: A number picks");
  await paste(editor(page, OUTPUT), RIGHT);
  await expect(page.getByText("One game shows only some of the rules")).toBeVisible();
});

test("a log that names other rules says so, and Clear takes the log too", async ({ page }) => {
  await page.goto("#check");
  await drop(page, { "steal.txt": repoText("replays/steal.txt"), "game.yaml": repoText("replays/steal.yaml") });
  await expect(page.getByText("The log is played under steal")).toBeVisible();
  await picker(page).selectOption("classic");
  await expect(page.getByText("The log names the rules steal, so those were used in place of classic")).toBeVisible();
  await button(page, "Clear").click();
  await expect(editor(page, "Spin log")).not.toContainText("fox");
  await button(page, "Bring it back").click();
  await expect(page.getByText("Every line is the same.")).toBeVisible();
});

test("the diff leaves out a shell's prompts and blank lines", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, OUTPUT), `$ ./cherry\n${RIGHT.replace("Round 2", "\nRound 2")}$ exit\n`);
  await paste(editor(page, "Spin log"), repoText("replays/handout.yaml"));
  await expect(page.getByText("Every line is the same.")).toBeVisible();
});

const THREE_PLAYERS = cherryo(["replay", "replays/edges.yaml", "--players", "Ann,C,C"]);
const PUZZLES = {
  "source code": [repoText("tests/students/student.cpp"), "", /paste what your program printed/],
  "three players": [THREE_PLAYERS, "", /seats: 3/],
  "other players than the log's": [RIGHT, "players: [Ann, C, C, C]\nspins: [2]", /players: \[Timmy, computer/],
  "a rules file for a log": [RIGHT, "extends: classic\ncherries: 5", /Open it under Rules/],
} as const;

for (const [what, [output, log, advice]] of Object.entries(PUZZLES)) {
  test(`${what} gets advice that can be followed in the page`, async ({ page }) => {
    await page.goto("#check");
    await paste(editor(page, "Spin log"), log);
    await paste(editor(page, OUTPUT), output);
    const findings = page.getByRole("region", { name: "Findings" });
    await expect(findings).toContainText(advice);
    await expect(findings).not.toContainText(/--[a-z]|cherryo [a-z]/);
  });
}
