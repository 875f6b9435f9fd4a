// Follows the address's fragment: the name of a view, or a link that carries rules and a log.

import { workers } from "../engine";
import { withReferences } from "./file-names";
import { gameLog, replaceGame, step } from "./game";
import { attempt, notice } from "./notice";
import { addRules } from "./open-files";
import { pack, type SharedLink, unpack } from "./shared-link";
import { change, textAt } from "./texts";
import { type JobView, view, viewInAddress } from "./view";
import { choose, chosen, chosenName } from "./workspace";

const LINK = "#link=";

/** It holds only the files that the chosen rules use. */
export async function linkTo(shown: JobView): Promise<string> {
  const rules = await workers.quick.run("filesUsed", [chosen.value]);
  const work =
    shown === "check"
      ? { log: textAt("output-log"), transcript: textAt("output") }
      : { log: gameLog.value, step: step.value };
  const fragment = LINK + (await pack({ format: 1, view: shown, rules, ...work }));
  return new URL(fragment, location.href).href;
}

export function followAddress(): void {
  const fragment = location.hash;
  if (!fragment.startsWith(LINK)) {
    if (view.value !== viewInAddress()) {
      notice.value = undefined;
    }
    view.value = viewInAddress();
    return;
  }
  attempt(async () => {
    try {
      open(await unpack(fragment.slice(LINK.length)));
    } finally {
      // Otherwise a reload would open the link again, over whatever has been done since.
      history.replaceState(null, "", `#${view.value}`);
    }
  });
}

function open(link: SharedLink): void {
  choose(addRules(link.rules.files).get(link.rules.name) ?? link.rules.name);
  const log = withReferences(link.log, link.rules.name, chosenName.value);
  view.value = link.view;
  if (link.view !== "check") {
    if (log) {
      replaceGame("Opened a link’s game", log);
    }
    step.value = link.step;
  } else if (link.transcript || log) {
    change("Opened a link’s output", { output: link.transcript || textAt("output"), "output-log": log || null });
  }
}
