import { deflateSync } from "node:zlib";

import {
  button,
  editor,
  expect,
  figures,
  goTo,
  inFreshBrowser,
  link,
  newFile,
  tabs,
  open,
  paste,
  picker,
  repoText,
  test,
  upload,
  withRules,
} from "./support";

const packed = (json: string) => `#link=${deflateSync(json).toString("base64url")}`;
const linkWith = (parts: object) =>
  packed(JSON.stringify({ format: 1, view: "rules", rules: { name: "assignment", files: [] }, log: "", ...parts }));

test("a link opens the same rules, game and step in a fresh browser", async ({ page, browser }) => {
  await withRules(page, "extends: classic\ncherries: 7 # 🍒\n");
  const rules = await inFreshBrowser(browser, await link(page));
  await expect(editor(rules)).toContainText("cherries: 7 # 🍒");
  await expect(figures(rules, "Mean rounds")).toHaveCount(3);

  await goTo(page, "Play");
  await open(page, "Open log", upload("game.yaml", "players: [Zoë]\nspins: [3, 2, dog]"));
  await button(page, "Step back").click();
  const play = await inFreshBrowser(browser, await link(page));
  await expect(play.getByText("Step 2 of 3")).toBeVisible();
  await expect(play.getByRole("listitem")).toHaveText(["Zoë5 of 7"]);
});

test("a link opens the same check in a fresh browser", async ({ page, browser }) => {
  await page.goto("#check");
  await picker(page).selectOption("steal");
  await paste(editor(page, "output"), repoText("replays/steal.txt"));
  await paste(editor(page, "Spin log"), repoText("replays/steal.yaml"));
  const check = await inFreshBrowser(browser, await link(page));
  await expect(check.getByRole("heading", { name: "No mistakes in this game under steal" })).toBeVisible();
  await expect(check.getByText("Every line is the same.")).toBeVisible();
});

test("what a link replaces can be had back, and a reload does not open it again", async ({ page }) => {
  await page.goto("#check");
  await paste(editor(page, "output"), "Mine");
  await page.goto(linkWith({ view: "check", transcript: "Theirs" }));
  await expect(editor(page, "output")).toHaveText("Theirs");
  await button(page, "Bring it back").click();
  await page.reload();
  await expect(editor(page, "output")).toHaveText("Mine");
});

const BROKEN = {
  "cut short": linkWith({}).slice(0, -9),
  "not base64": "#link=%%%",
  "not JSON": packed("{"),
  "of the wrong shape": linkWith({ log: 7 }),
  "to rules that are not there": linkWith({ rules: { name: "__proto__", files: [] } }),
  "with a file that would download as a page": linkWith({
    rules: { name: "a.html", files: [{ name: "a.html", text: "" }] },
  }),
  "too large once unpacked": linkWith({ log: " ".repeat(100_000_000) }),
};

for (const [how, fragment] of Object.entries(BROKEN)) {
  test(`a link that is ${how} is refused, and the visitor's text stays`, async ({ page }) => {
    await withRules(page, "extends: classic # mine");
    await page.goto(fragment);
    await expect(page.getByRole("alert")).toContainText("This link is broken");
    await expect(editor(page)).toHaveText("extends: classic # mine");
  });
}

test("markup in names, messages, files, errors and transcripts stays text", async ({ page }) => {
  const markup = (where: string) => `<img src=${where} onerror=alert(1)>`;
  const name = `${markup("file")}.yaml`;
  const text = `extends: assignment
description: ${markup("description")}
spinner: {1: {effect: ask}}
messages: {which: "${markup("prompt")}", pick: "${markup("message")}"}
script: |
  fn on_ask(face) { this.choose("which", ["${markup("option")}", "b"]); }
`;
  const log = `players: ["${markup("name")}"]\nspins: [2, 1]`;
  const expectText = async (...places: string[]) => {
    for (const where of places) await expect(page.getByRole("main")).toContainText(markup(where));
    await expect(page.locator("img[src]")).toHaveCount(1);
  };

  await page.goto(linkWith({ view: "play", rules: { name, files: [{ name, text }] }, log }));
  await expectText("name", "message", "prompt", "option");
  await goTo(page, "Rules");
  await expect(figures(page, "Mean rounds")).toHaveCount(3);
  await expect(page.getByRole("region", { name: "The odds" })).toContainText(markup("description"));
  await expectText("file");
  await paste(editor(page), `extends: assignment\nscript: |\n  fn on_spill(face) { throw "${markup("error")}"; }`);
  await expect(page.locator(".line-wrong + .remark")).toContainText(markup("error"));
  await expectText("error");

  const transcript = repoText("replays/handout.txt").replace("Round 1", markup("line"));
  await page.goto(linkWith({ view: "check", transcript, log: repoText("replays/handout.yaml") }));
  await expect(page.locator(".diff")).toContainText(markup("line"));
  await expectText("line");
});

test("a link's file that has the name of one's own is added beside it, with its script and its game", async ({
  page,
}) => {
  const files = (amount: number) => [
    { name: "house.yaml", text: "extends: classic\nscript: house.rhai\n" },
    { name: "house.rhai", text: `fn on_spill(face) { this.pick(${amount}); }` },
  ];
  const share = (amount: number) =>
    linkWith({
      view: "play",
      rules: { name: "house.yaml", files: files(amount) },
      log: "rules: house.yaml\nspins: [spill]",
    });
  await page.goto(share(3));
  await expect(page.getByRole("listitem").first()).toContainText("3 of 10");
  await page.goto(share(5));
  await expect(page.getByText("house.yaml was added as house-2.yaml; yours is kept")).toBeVisible();
  await expect(page.getByRole("listitem").first()).toContainText("5 of 10");

  await page.goto(share(5));
  await picker(page).selectOption("house.yaml");
  await expect(page.getByRole("listitem").first()).toContainText("3 of 10");
  await expect(picker(page).getByRole("option", { name: "house" })).toHaveCount(2);
});

test("a link holds no file that its rules do not use", async ({ page, browser }) => {
  await withRules(page, "extends: classic # private");
  await newFile(page, "public.yaml", "extends: steal # unlike my-assignment.yaml");
  const other = await inFreshBrowser(browser, await link(page));
  await expect(tabs(other)).toHaveText(["public.yaml"]);
});
