// What every view shares: the way between them, the choice of rules, the history, and the notice.

import type { FunctionComponent, VNode } from "preact";

import { Check } from "./check/check";
import { catalogue } from "./engine";
import { HistoryButton, LastAction } from "./history";
import { acceptDroppedFiles, ignoreSecondTaps, isFileOverPage } from "./parts/page-events";
import { ProblemCard } from "./parts/status";
import { capitalised } from "./parts/words";
import { Play } from "./play/play";
import { Rules } from "./rules/rules";
import { ShareButton } from "./share";
import { Start } from "./start/start";
import { followAddress } from "./store/address";
import { migrateFormat1 } from "./store/format-1";
import { notice } from "./store/notice";
import { openHomework } from "./store/open-files";
import { unsaved } from "./store/storage";
import { JOB_VIEWS, type View, view } from "./store/view";
import { builtInNames, choose, chosenName, fileNamed, rulesFileNames } from "./store/workspace";

const COMPONENTS: Record<View, FunctionComponent> = { start: Start, check: Check, rules: Rules, play: Play };

migrateFormat1();
followAddress();
addEventListener("hashchange", followAddress);
acceptDroppedFiles();
ignoreSecondTaps();

export function App(): VNode {
  const shown = view.value;
  const Shown = COMPONENTS[shown];
  return (
    <>
      <header>
        <h1>
          <a href="#start">
            <img src="./cherries.svg" alt="" width="28" height="28" />
            cherryo
          </a>
        </h1>
        <nav>
          {JOB_VIEWS.map((name) => (
            <a key={name} href={`#${name}`} aria-current={name === shown ? "page" : undefined}>
              {capitalised(name)}
            </a>
          ))}
        </nav>
        {shown !== "start" && (
          <div class="row">
            <RulesPicker />
            <HistoryButton />
            <ShareButton shown={shown} />
          </div>
        )}
      </header>
      <main class={isFileOverPage.value ? "file-over" : undefined}>
        <StorageWarning />
        <Notice />
        <Shown />
        <LastAction />
      </main>
    </>
  );
}

function RulesPicker(): VNode {
  const homeworks = catalogue.homeworks.filter(({ name }) => !fileNamed(name));
  const pick = (name: string): void => {
    const homework = homeworks.find((it) => it.name === name);
    if (homework) {
      openHomework(homework);
    } else {
      choose(name);
    }
  };
  const groups = {
    Yours: rulesFileNames.value,
    "Built in": builtInNames,
    "Other homework": homeworks.map((it) => it.name),
  };
  return (
    <label class="row picker">
      <span class="quiet">Rule set</span>
      <select value={chosenName.value} onChange={(event) => pick(event.currentTarget.value)}>
        {Object.entries(groups).map(
          ([label, names]) =>
            names.length > 0 && (
              <optgroup key={label} label={label}>
                {names.map((name) => (
                  <option key={name} value={name}>
                    {name}
                  </option>
                ))}
              </optgroup>
            ),
        )}
      </select>
    </label>
  );
}

/** It stays for as long as it is true. */
function StorageWarning(): VNode | null {
  if (unsaved.value.size === 0) {
    return null;
  }
  const cause = "this browser cannot store all of your work, so a reload would lose some";
  const advice = ["download what you want to keep"];
  return (
    <div class="notice">
      <ProblemCard problem={{ cause, advice, remedy: null, spot: null }} />
    </div>
  );
}

function Notice(): VNode | null {
  const shown = notice.value;
  if (!shown) {
    return null;
  }
  return (
    <div class="notice">
      {"problem" in shown ? (
        <ProblemCard problem={shown.problem} />
      ) : (
        <p class="remark note" role="status">
          {shown.news}
        </p>
      )}
      <button onClick={() => (notice.value = undefined)}>Close</button>
    </div>
  );
}
