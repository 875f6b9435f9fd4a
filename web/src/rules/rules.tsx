// The Rules view: the visitor's files, and what the chosen rules do to the game.

import type { VNode } from "preact";
import { useEffect, useMemo, useState } from "preact/hooks";

import type { KeyChange, Outline, Problem } from "../../pkg/engine";
import { workers } from "../engine";
import { TYPING_PAUSE, useJob } from "../engine/use-job";
import { Editor } from "../parts/editor";
import type { Remark } from "../parts/remarks";
import { ProblemCard, ProblemText } from "../parts/status";
import { isRulesFile } from "../store/file-names";
import { chosen, chosenName, editOpenFile, fileNamed, openFile, showWithoutChoosing } from "../store/workspace";
import { FileBar } from "./file-bar";
import { currentOutline, languageOf } from "./languages";
import { Lint } from "./lint";
import { OddsPanel, useComparison } from "./odds";
import { Trial } from "./trial";

export function Rules(): VNode {
  const outlineJob = useJob(workers.quick, "outline", [chosen.value], TYPING_PAUSE);
  // While other rules are being read, nothing that was found for the last ones is left on show.
  const outline = outlineJob.value?.rules.name === chosenName.value ? outlineJob.value : undefined;
  const comparison = useComparison(outlineJob.problem ? undefined : outline);
  const problem = outlineJob.problem ?? comparison.own.problem;
  const file = openFile.value;
  const remarks = useMemo(() => remarksOn(problem, file.name), [problem, file.name]);
  const [showing, show] = useState<{ line: number }>();
  currentOutline.value = outline;

  const spot = problem?.spot && fileNamed(problem.spot.file) ? problem.spot : undefined;
  const showProblem = (): void => {
    if (spot) {
      showWithoutChoosing(spot.file);
      show({ line: spot.line });
    }
  };
  useEffect(() => {
    const isTyping = document.activeElement?.closest(".editor");
    if (!isTyping) {
      showProblem();
    }
  }, [JSON.stringify(spot)]);

  return (
    <div class="columns rules">
      <div>
        <FileBar faulty={spot?.file} />
        <Editor
          label={isRulesFile(file.name) ? "Rules file" : "Script"}
          textKey={`file:${file.name}`}
          language={languageOf(file.name)}
          text={file.text}
          onChange={editOpenFile}
          remarks={remarks}
          showing={showing}
        />
        <Advice outline={outline} />
      </div>
      <div class="stack">
        {problem && (
          <ProblemCard problem={problem}>
            {spot && (
              <button class="link" onClick={showProblem}>
                Show me
              </button>
            )}
          </ProblemCard>
        )}
        {outline && !outlineJob.problem && (
          <>
            <OddsPanel outline={outline} comparison={comparison} isCurrent={outlineJob.status === "done"} />
            <Changes outline={outline} />
            <Trial sets={comparison.sets} />
            <Lint key={JSON.stringify(outline.rules)} rules={outline.rules} />
            <details>
              <summary>Every rule and script in force</summary>
              <pre tabIndex={0}>{outline.whole}</pre>
            </details>
          </>
        )}
      </div>
    </div>
  );
}

function Advice({ outline }: { outline: Outline | undefined }): VNode {
  const { name } = openFile.value;
  if (outline && !isRulesFile(name) && !outline.rules.files.some((used) => used.name === name)) {
    return (
      <p class="remark note">
        {outline.rules.name} does not use this script yet. Write <code>script: {name}</code> in it, or list several, as
        in <code>script: [first.rhai, {name}]</code>.
      </p>
    );
  }
  return <p class="quiet small">Change anything, and the odds follow. Ctrl+Space lists what can go where you are.</p>;
}

function remarksOn(problem: Problem | undefined, fileName: string): Remark[] {
  if (!problem?.spot || fileNamed(problem.spot.file)?.name !== fileName) {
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

function worded({ key, old, new: now }: KeyChange): string {
  if (now === null) {
    return "removed";
  }
  if (key.startsWith("script.")) {
    return old === null ? "added" : "rewritten";
  }
  return old === null ? `added: ${now}` : `${old} → ${now}`;
}
