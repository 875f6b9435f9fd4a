import { button, editor, expect, figures, goTo, open, paste, repoText, test, upload, withRules } from "./support";

const spill = (body: string) => `extends: assignment\nscript: |\n  fn on_spill(face) { ${body} }\n`;
const HUGE = "extends: team\nseats: 8\ncherries: 1000\nsettings: {flock: 100}\n";

const RUNAWAYS = {
  "an endless loop": ["loop {}", /stopped at the limit of 100,000 operations/],
  "endless recursion": ["this.on_spill(face);", /32 nested calls/],
  "a text that doubles": [`let s = "x"; loop { s += s; }`, /size limit/],
  "a chain of closures": [
    "let f = || 0; for i in 0..15000 { let g = f; f = || g.call(); } f.call();",
    /limit|more room than the browser gives/,
  ],
} as const;

for (const [what, [body, message]] of Object.entries(RUNAWAYS)) {
  test(`${what} gets a message, and the page goes on`, async ({ page }) => {
    await withRules(page, spill(body));
    await expect(page.getByRole("alert")).toContainText(message);
    await expect(editor(page)).toContainText(body);
    await paste(editor(page), "extends: assignment\nseats: 1");
    await expect(figures(page, "Seat 1 wins").nth(1)).toHaveText("100.00%");
  });
}

test("a huge game shows progress, can be stopped, and gives way to typing", async ({ page }) => {
  await withRules(page, HUGE);
  await expect(page.getByRole("progressbar", { name: "Exploring states" })).toHaveAttribute("value", /0\./);
  await button(page, "Stop").click();
  await expect(editor(page)).toContainText("cherries: 1000");

  await button(page, "Try again").click();
  await expect(page.getByRole("progressbar", { name: "Exploring states" })).toBeVisible();
  await paste(editor(page), "extends: team\nsettings: {flock: 1}\ncherries: 1\nseats: 1\n");
  await expect(page.getByText("cherries 10 → 1")).toBeVisible();
  await expect(page.getByRole("heading", { name: "The odds exact" })).toBeVisible();
});

test("a game that is too large to list is sampled, and a hint in it is refused", async ({ page }) => {
  await withRules(page, HUGE);
  await expect(page.getByText(/was sampled, because/)).toBeVisible({ timeout: 120_000 });
  await goTo(page, "Play");
  await open(page, "Open log", upload("game.yaml", "players: [Ann, C, C, C, C, C, C, C]\nspins: [1]"));
  await button(page, "Hint").click();
  await expect(page.getByRole("alert")).toContainText("This game cannot be solved", { timeout: 120_000 });
  await button(page, "1 Ann").click();
  await expect(page.getByRole("listitem").first()).toContainText("1 of 1000");
});

test("the command's limits hold", async ({ page }) => {
  await withRules(page, "extends: assignment\ncherries: 1001");
  await expect(page.getByRole("alert")).toContainText("from 1 to 1,000");

  const tooLong = repoText("rules/classic.yaml") + "# padding\n".repeat(30_000);
  await paste(editor(page), tooLong);
  await expect(page.getByRole("alert")).toContainText("a rules file may be 256 KiB at most");
  await open(page, "Open", upload("long.yaml", tooLong));
  await expect(page.getByText("long.yaml is too large")).toBeVisible();
});
