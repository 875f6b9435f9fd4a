// The Check view: a program's output, with each finding beside its line.

import type { Signal } from "@preact/signals";
import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import { readLog, readTranscript } from "../desk/files";
import { chosen } from "../desk/rule-sets";
import { transcript, transcriptLog } from "../desk/work";
import { lanes } from "../engine";
import { TYPING_PAUSE, useJob } from "../engine/use-job";
import { Editor } from "../parts/editor";
import { Busy, Setback } from "../parts/status";
import { DropZone, type Files, OpenButton } from "../parts/uploads";
import { Diff } from "./diff";
import { remarksOn, Verdict } from "./findings";

/** Someone who is typing must not be taken from their line to the first finding. */
let wasTyped = false;

function change(box: Signal<string>, text: string, isTyped = false): void {
  wasTyped = isTyped;
  box.value = text;
}

async function openTranscript([file]: Files): Promise<void> {
  change(transcript, await readTranscript(file));
}

async function openLog([file]: Files): Promise<void> {
  change(transcriptLog, await readLog(file));
}

export function Check(): VNode {
  const isBlank = transcript.value.trim() === "";
  const job = useJob(
    lanes.check,
    "check",
    isBlank ? undefined : [chosen.value.rules, transcript.value, transcriptLog.value],
    TYPING_PAUSE,
  );
  const checked = job.problem || job.status === "stopped" ? undefined : job.value;
  const remarks = useMemo(() => remarksOn(checked?.findings ?? []), [checked]);
  const [showing, show] = useState<{ line: number }>();

  useEffect(() => show(wasTyped ? undefined : remarks[0]), [remarks]);

  return (
    <div class="columns check">
      <DropZone onFiles={openTranscript}>
        <div class="heading">
          <h2>Your program’s output</h2>
          <div class="row">
            <OpenButton onFiles={openTranscript}>Open output</OpenButton>
            <button disabled={isBlank} onClick={() => change(transcript, "")}>
              Clear
            </button>
          </div>
        </div>
        <Editor
          label="Your program’s output"
          hint="Paste one whole game here, or drop its file."
          text={transcript.value}
          onChange={(text, isTyped) => change(transcript, text, isTyped)}
          remarks={remarks}
          showing={showing}
        />
      </DropZone>
      <div class="stack">
        <section class="stack" aria-label="Findings" aria-busy={job.status === "working"}>
          {isBlank && <Welcome />}
          <Setback job={job} />
          {checked && <Verdict checked={checked} onShow={(line) => show({ line })} />}
          <Busy lane={lanes.check} />
        </section>
        <LogBox />
        {checked?.diff && <Diff stretches={checked.diff} />}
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
        Play one game in your program, and copy everything from its first line to its last. Each mistake is shown beside
        its line. Your text stays in this browser.
      </p>
    </div>
  );
}

function LogBox(): VNode {
  return (
    <DropZone onFiles={openLog}>
      <div class="heading">
        <h2>
          Spin log <small>optional</small>
        </h2>
        <OpenButton onFiles={openLog}>Open log</OpenButton>
      </div>
      <div class="short">
        <Editor
          label="Spin log"
          hint="If you know the spins: 2 spill 1 4 bird …"
          text={transcriptLog.value}
          onChange={(text, isTyped) => change(transcriptLog, text, isTyped)}
        />
      </div>
    </DropZone>
  );
}
