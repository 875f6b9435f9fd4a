// Tries every spin and answer in every position, on request, since that can take some seconds.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { RuleSet } from "../../pkg/engine";
import { Details } from "../check/findings";
import { workers } from "../engine";
import { useJob } from "../engine/use-job";
import { Busy, JobFailure } from "../parts/status";

export function Lint({ rules }: { rules: RuleSet }): VNode {
  const [isWanted, setWanted] = useState(false);
  const job = useJob(workers.play, "lint", isWanted ? [rules] : undefined);
  return (
    <section class="findings" aria-label="Faults">
      <div class="row">
        <button aria-disabled={isWanted} onClick={() => setWanted(true)}>
          Look for faults
        </button>
        <span class={job.value?.length === 0 ? "good" : "quiet small"} role="status">
          {job.value?.length === 0 ? "No faults found." : "Tries every spin and answer in every position."}
        </span>
        <Busy worker={workers.play} />
      </div>
      <JobFailure job={job} />
      {job.value?.map((finding, index) => (
        <div key={index} class={finding.kind === "note" ? "remark note" : "remark wrong"}>
          {finding.file && (
            <p class="where">
              {finding.file}, line {finding.line}
            </p>
          )}
          <Details finding={finding} />
        </div>
      ))}
    </section>
  );
}
