// The Rules view: an editor, and what its text does to the game.

import { autocompletion } from "@codemirror/autocomplete";
import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import type { VNode } from "preact";
import { useMemo, useState } from "preact/hooks";

import type { Change, Outline, Problem, TextFile } from "../../pkg/engine";
import { download, openRules } from "../desk/files";
import { chosen, editable, putFiles, remove, YAML_NAME } from "../desk/rule-sets";
import { lanes } from "../engine";
import { TYPING_PAUSE, useJob } from "../engine/use-job";
import { Editor } from "../parts/editor";
import type { Remark } from "../parts/remarks";
import { ProblemCard, ProblemText } from "../parts/status";
import { DropZone, OpenButton } from "../parts/uploads";
import { complete } from "./completion";
import { OddsPanel, useComparison } from "./odds";

const YAML = [yaml(), autocompletion({ override: [complete], icons: false })];
/** Rhai is written much as Rust is. */
const RHAI = StreamLanguage.define(rust);

export function Rules(): VNode {
  // With a new key each rule set starts afresh, and no figure of the last is left on show.
  return <Workshop key={editable.value.id} />;
}

function Workshop(): VNode {
  const outline = useJob(lanes.quick, "outline", [chosen.value.rules], TYPING_PAUSE);
  const comparison = useComparison(chosen.value.rules, outline);
  return (
    <div class="columns rules">
      <DropZone onFiles={openRules}>
        <Files problem={outline.problem ?? comparison.own.problem} />
        {outline.value && (
          <details>
            <summary>Every rule and script in force</summary>
            <pre tabIndex={0}>{outline.value.whole}</pre>
          </details>
        )}
      </DropZone>
      <div class="stack">
        {outline.problem && <ProblemCard problem={outline.problem} />}
        <OddsPanel comparison={comparison} />
        {outline.value && <Changes outline={outline.value} />}
      </div>
    </div>
  );
}

function Files({ problem }: { problem: Problem | undefined }): VNode | null {
  const { id, rules } = editable.value;
  const [shownName, showFile] = useState(rules.name);
  const file = rules.files.find(({ name }) => name === shownName) ?? rules.files[0];
  const remarks = useMemo(() => remarksOn(problem, file), [problem, file?.name]);
  if (!file) {
    return null;
  }
  return (
    <>
      <div class="heading">
        <div class="tabs" role="group" aria-label="Files">
          {rules.files.map(({ name }) => (
            <button key={name} aria-pressed={name === file.name} onClick={() => showFile(name)}>
              {name}
            </button>
          ))}
        </div>
        <div class="row">
          <OpenButton onFiles={openRules} multiple>
            Open
          </OpenButton>
          <button onClick={() => download(file)}>Save</button>
          {chosen.value.id === id && <button onClick={() => remove(chosen.value)}>Remove</button>}
        </div>
      </div>
      <Editor
        key={file.name}
        label="Rules file"
        language={YAML_NAME.test(file.name) ? YAML : RHAI}
        text={file.text}
        onChange={(text) => putFiles([{ name: file.name, text }])}
        remarks={remarks}
      />
      <p class="quiet small">Change anything, and the odds follow. Ctrl+Space lists what can go where you are.</p>
    </>
  );
}

function remarksOn(problem: Problem | undefined, file: TextFile | undefined): Remark[] {
  if (!problem?.spot || problem.spot.file !== file?.name) {
    return [];
  }
  return [{ line: problem.spot.line, span: problem.spot, tone: "wrong", content: <ProblemText problem={problem} /> }];
}

function Changes({ outline }: { outline: Outline }): VNode | null {
  if (outline.changes.length === 0) {
    return null;
  }
  return (
    <section aria-labelledby="changes-title">
      <h3 id="changes-title">Changed from {outline.parent}</h3>
      <ul class="changes">
        {outline.changes.map((change) => (
          <li key={change.key}>
            <code>{change.key}</code> {worded(change)}
          </li>
        ))}
      </ul>
    </section>
  );
}

function worded({ key, old, new: now }: Change): string {
  if (now === null) {
    return "removed";
  }
  if (key.startsWith("script.")) {
    return old === null ? "added" : "rewritten";
  }
  return old === null ? `added: ${now}` : `${old} → ${now}`;
}
