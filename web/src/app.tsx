// What every view shares: the way between them, the choice of rules, and the notice.

import type { FunctionComponent, VNode } from "preact";

import { Check } from "./check/check";
import { followAddress } from "./desk/address";
import { notice } from "./desk/notice";
import { builtIns, choose, chosen, type Entry, own } from "./desk/rule-sets";
import { type View, view, VIEWS } from "./desk/work";
import { ProblemCard } from "./parts/status";
import { hasFiles } from "./parts/uploads";
import { capitalised } from "./parts/words";
import { Play } from "./play/play";
import { Rules } from "./rules/rules";
import { Share } from "./share";

const COMPONENTS: Record<View, FunctionComponent> = { check: Check, rules: Rules, play: Play };

followAddress();
addEventListener("hashchange", followAddress);
// A file that is dropped in the wrong place would take the place of the page.
for (const name of ["dragover", "drop"] as const) {
  addEventListener(name, (event) => {
    if (hasFiles(event)) {
      event.preventDefault();
    }
  });
}

export function App(): VNode {
  const Shown = COMPONENTS[view.value];
  return (
    <>
      <header>
        <h1>
          <img src="./cherries.svg" alt="" width="28" height="28" />
          cherryo
        </h1>
        <nav>
          {VIEWS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === view.value ? "page" : undefined}>
              {capitalised(name)}
            </a>
          ))}
        </nav>
        <div class="row">
          <RulesPicker />
          <Share />
        </div>
      </header>
      <main>
        <Notice />
        <Shown />
      </main>
    </>
  );
}

function RulesPicker(): VNode {
  return (
    <label class="row">
      <span class="quiet">Rule set</span>
      <select value={chosen.value.id} onChange={(event) => choose(event.currentTarget.value)}>
        {own.value.length > 0 && <optgroup label="Yours">{options(own.value)}</optgroup>}
        <optgroup label="Built in">{options(builtIns)}</optgroup>
      </select>
    </label>
  );
}

function options(entries: Entry[]): VNode[] {
  return entries.map(({ id, rules }, index) => {
    const namesakes = entries.slice(0, index).filter((earlier) => earlier.rules.name === rules.name).length;
    return (
      <option key={id} value={id}>
        {namesakes > 0 ? `${rules.name} (${namesakes + 1})` : rules.name}
      </option>
    );
  });
}

function Notice(): VNode | null {
  const shown = notice.value;
  if (!shown) {
    return null;
  }
  const close = (): void => {
    notice.value = undefined;
  };
  return (
    <div class="notice">
      {"problem" in shown ? (
        <ProblemCard problem={shown.problem} />
      ) : (
        <p class="remark note" role="status">
          {shown.news}
        </p>
      )}
      {"undo" in shown && (
        <button
          onClick={() => {
            close();
            shown.undo();
          }}
        >
          Bring it back
        </button>
      )}
      <button onClick={close}>Close</button>
    </div>
  );
}
