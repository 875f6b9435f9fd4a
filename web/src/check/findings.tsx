// Findings, in full beside their lines and in brief as a list.

import type { VNode } from "preact";

import type { Checked, Finding } from "../../pkg/engine";
import type { Remark } from "../parts/remarks";
import { ProblemText } from "../parts/status";
import { counted, Sentence } from "../parts/words";

function toneOf(finding: Finding): Remark["tone"] {
  return finding.kind === "note" ? "note" : "wrong";
}

export function remarksOn(findings: Finding[]): Remark[] {
  return findings.flatMap((finding) =>
    finding.line === null
      ? []
      : [{ line: finding.line, tone: toneOf(finding), content: <Details finding={finding} /> }],
  );
}

export function Details({ finding }: { finding: Finding }): VNode {
  return (
    <>
      <p class="cause">
        <Sentence text={finding.message} />
      </p>
      {finding.expected !== undefined && (
        <p class="advice">
          Expected <samp>{finding.expected}</samp>
        </p>
      )}
      {finding.rule !== undefined && <p class="advice">The rule: {finding.rule}</p>}
      {finding.help && (
        <p class="advice">
          <Sentence text={finding.help} />
        </p>
      )}
    </>
  );
}

interface Props {
  checked: Checked;
  onShow: (line: number) => void;
}

export function Verdict({ checked, onShow }: Props): VNode {
  const mistakes = checked.findings.filter((finding) => finding.kind !== "note").length;
  const hasStopped = checked.findings.some(({ code }) => code === "unchecked");
  const count = counted(mistakes, "mistake", "mistakes") + (hasStopped ? " so far" : "");
  return (
    <div>
      <div class="heading" role="status">
        <h2 class={mistakes === 0 ? "good" : undefined}>
          {mistakes === 0 ? "No mistakes in this game" : count} <small>under {checked.rules}</small>
        </h2>
      </div>
      <p class="quiet next-step">{nextStep(mistakes, hasStopped)}</p>
      <ul class="findings">
        {checked.logProblem && (
          <li class="remark note">
            <p class="where">The log does not fit, so it was left out</p>
            <ProblemText problem={checked.logProblem} />
          </li>
        )}
        {checked.findings.map((finding, index) => (
          <Item key={index} finding={finding} onShow={onShow} />
        ))}
      </ul>
    </div>
  );
}

function nextStep(mistakes: number, hasStopped: boolean): string {
  if (mistakes === 0) {
    return "One game shows only some of the rules. Check a few more, with other players and other spins.";
  }
  const again = "play another game, and check that.";
  return hasStopped
    ? `Checking stopped at the first broken rule, so there may be more. Mend it in your program, ${again}`
    : `Mend ${mistakes === 1 ? "it" : "them"} in your program, ${again}`;
}

function Item({ finding, onShow }: { finding: Finding } & Pick<Props, "onShow">): VNode {
  const { line, kind, count } = finding;
  return (
    <li class={`remark ${toneOf(finding)}`}>
      <p class="where">
        {line !== null && (
          <button class="link" onClick={() => onShow(line)}>
            Line {line}
          </button>
        )}
        <span>{kind}</span>
        {count > 1 && <span>{counted(count, "time", "times")}</span>}
      </p>
      {line === null ? <Details finding={finding} /> : <Sentence text={finding.message} />}
    </li>
  );
}
