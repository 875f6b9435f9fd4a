// Replays one game's spins under each of the rule sets that are being compared.

import type { VNode } from "preact";

import type { RuleSet } from "../../pkg/engine";
import { workers } from "../engine";
import { TYPING_PAUSE, useJob } from "../engine/use-job";
import { Editor } from "../parts/editor";
import { OpenButton } from "../parts/open-button";
import { JobFailure } from "../parts/status";
import { readText } from "../store/open-files";
import { change, edit, textAt } from "../store/texts";

export function Trial({ sets }: { sets: RuleSet[] }): VNode {
  const log = textAt("trial-log");
  const open = async (files: File[]): Promise<void> => {
    change("Opened another log", { "trial-log": await readText(files) });
  };
  return (
    <section class="trial" aria-labelledby="trial-title">
      <div class="heading">
        <h3 id="trial-title">Try some spins</h3>
        <OpenButton onFiles={open}>Open log</OpenButton>
      </div>
      <div class="short">
        <Editor
          label="Spins to try"
          hint="Type spins, such as: 4 1 1 1 dog"
          textKey="trial-log"
          text={log}
          onChange={(text, deleted) => edit("Edited the spins to try", "trial-log", text, deleted)}
        />
      </div>
      {log.trim() !== "" && sets.map((rules) => <Replayed key={rules.name} rules={rules} log={log} />)}
    </section>
  );
}

function Replayed({ rules, log }: { rules: RuleSet; log: string }): VNode {
  const job = useJob(workers.check, "trial", [rules, log], TYPING_PAUSE);
  const isFailed = job.problem !== undefined;
  return (
    <details>
      <summary>
        Under {rules.name}: {isFailed ? "these spins cannot be played" : job.value?.ending}
      </summary>
      {isFailed ? <JobFailure job={job} /> : <pre tabIndex={0}>{job.value?.transcript}</pre>}
    </details>
  );
}
