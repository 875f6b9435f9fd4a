// The address's fragment: the name of a view, or a link that carries rules and a log.

import { batch, type Signal } from "@preact/signals";

import { type Cargo, pack, unpack } from "./link-text";
import { attempt, notice } from "./notice";
import { adopt, chosen } from "./rule-sets";
import { gameLog, replaceGame, step, transcript, transcriptLog, view, VIEWS } from "./work";

const LINK = "#link=";

export async function linkToThisView(): Promise<string> {
  const work =
    view.value === "check"
      ? { log: transcriptLog.value, transcript: transcript.value }
      : { log: gameLog.value, step: step.value };
  const fragment = LINK + (await pack({ format: 1, view: view.value, rules: chosen.value.rules, ...work }));
  return new URL(fragment, location.href).href;
}

export function followAddress(): void {
  const fragment = location.hash;
  view.value = VIEWS.find((name) => fragment === `#${name}`) ?? view.value;
  if (fragment.startsWith(LINK)) {
    attempt(async () => {
      try {
        const cargo = await unpack(fragment.slice(LINK.length));
        batch(() => open(cargo));
        // A change of rules goes to the end of their game, so this comes after it.
        step.value = cargo.step;
      } finally {
        // Otherwise a reload would open the link again, over whatever has been done since.
        history.replaceState(null, "", `#${view.value}`);
      }
    });
  }
}

function open(cargo: Cargo): void {
  adopt(cargo.rules);
  view.value = cargo.view;
  if (cargo.view !== "check") {
    if (cargo.log) {
      replaceGame(cargo.log);
    }
  } else if (cargo.transcript || cargo.log) {
    replaceTexts([
      [transcript, cargo.transcript || transcript.value],
      [transcriptLog, cargo.log],
    ]);
  }
}

function replaceTexts(changes: [Signal<string>, string][]): void {
  const lost = changes.filter(([text, now]) => text.value && text.value !== now);
  const before = lost.map(([text]) => ({ text, value: text.value }));
  for (const [text, now] of changes) {
    text.value = now;
  }
  const undo = (): void => before.forEach(({ text, value }) => (text.value = value));
  if (lost.length > 0) {
    notice.value = { news: "The link's text took the place of yours.", undo };
  }
}
