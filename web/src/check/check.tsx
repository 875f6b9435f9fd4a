// The Check view: a program's output, with each finding beside its line.

import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import { workers } from "../engine";
import { TYPING_PAUSE, useJob } from "../engine/use-job";
import { Editor } from "../parts/editor";
import { OpenButton } from "../parts/open-button";
import { Busy, JobFailure } from "../parts/status";
import { openInCheck, readText } from "../store/open-files";
import { change, edit, textAt } from "../store/texts";
import { chosen, chosenName } from "../store/workspace";
import { Diff } from "./diff";
import { remarksOn, Verdict } from "./findings";

export function Check(): VNode {
  const output = textAt("output");
  const log = textAt("output-log");
  const isBlank = output.trim() === "";
  const job = useJob(workers.check, "check", isBlank ? undefined : [chosen.value, output, log], TYPING_PAUSE);
  const checked = job.problem || job.status === "stopped" ? undefined : job.value;
  const remarks = useMemo(() => remarksOn(checked?.findings ?? []), [checked]);
  const [showing, show] = useState<{ line: number }>();

  const clear = (): void => change("Cleared the output and its log", { output: null, "output-log": null });
  return (
    <div class="columns check">
      <div>
        <div class="heading">
          <h2>Your program’s output</h2>
          <div class="row">
            <OpenButton onFiles={async (files) => openInCheck(await readText(files), undefined)}>
              Open output
            </OpenButton>
            <button disabled={output === "" && log === ""} onClick={clear}>
              Clear
            </button>
          </div>
        </div>
        <Editor
          label="Your program’s output"
          hint="Paste one whole game here, or drop its file."
          textKey="output"
          text={output}
          onChange={(text, deleted) => edit("Edited the output", "output", text, deleted)}
          remarks={remarks}
          showing={showing}
        />
      </div>
      <div class="stack">
        <section class="stack" aria-label="Findings" aria-busy={job.status === "working"}>
          {isBlank && <Welcome />}
          <JobFailure job={job} />
          {checked && <Verdict checked={checked} onShow={(line) => show({ line })} />}
          {checked && job.status === "done" && checked.rules.toLowerCase() !== chosenName.value.toLowerCase() && (
            <p class="remark note">
              The log names the rules {checked.rules}, so those were used in place of {chosenName.value}.
            </p>
          )}
          <Busy worker={workers.check} />
        </section>
        <LogBox log={log} />
        {checked?.diff && !checked.logProblem && <Diff stretches={checked.diff} />}
      </div>
    </div>
  );
}

function Welcome(): VNode {
  return (
    <div>
      <div class="heading">
        <h2>Does it play by the rules?</h2>
      </div>
      <p class="quiet">
        Choose your homework’s rule set above. Play one game in your program, and copy everything from its first line to
        its last. Each mistake is shown beside its line. Your text stays in this browser.
      </p>
    </div>
  );
}

function LogBox({ log }: { log: string }): VNode {
  return (
    <div>
      <div class="heading">
        <h2>
          Spin log <small>optional</small>
        </h2>
        <OpenButton onFiles={async (files) => openInCheck(undefined, await readText(files))}>Open log</OpenButton>
      </div>
      <div class="short">
        <Editor
          label="Spin log"
          hint="If you know the spins: 2 spill 1 4 bird …"
          textKey="output-log"
          text={log}
          onChange={(text, deleted) => edit("Edited the spin log", "output-log", text, deleted)}
        />
      </div>
    </div>
  );
}
