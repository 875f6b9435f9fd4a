// How a job is going, or why it failed.

import type { ComponentChildren, VNode } from "preact";

import type { Problem } from "../../pkg/engine";
import type { Job } from "../engine/use-job";
import type { WorkerClient } from "../engine/worker-client";
import { worded } from "./remedies";
import { capitalised, Sentence } from "./words";

export function ProblemText({ problem }: { problem: Problem }): VNode {
  const advice = problem.remedy ? [...problem.advice, worded(problem.remedy)] : problem.advice;
  return (
    <>
      <p class="cause">
        <Sentence text={problem.cause} />
      </p>
      {advice.length > 0 && (
        <p class="advice">
          <Sentence text={advice.join("; ")} />
        </p>
      )}
    </>
  );
}

/** Any `children` stand beside the file and line. */
export function ProblemCard({ problem, children }: { problem: Problem; children?: ComponentChildren }): VNode {
  const { spot } = problem;
  return (
    <div class="remark wrong" role="alert">
      {spot && (
        <p class="where">
          {spot.file}, line {spot.line}
          {children}
        </p>
      )}
      <ProblemText problem={problem} />
    </div>
  );
}

/** It shows only once the work has gone on for a moment. */
export function Busy({ worker }: { worker: WorkerClient }): VNode | null {
  const progress = worker.progress.value;
  if (!progress) {
    return null;
  }
  return (
    <div class="busy">
      <label>
        {capitalised(progress.stage)}…
        {progress.share === undefined ? <progress key="unknown" /> : <progress value={progress.share} />}
      </label>
      <button type="button" onClick={() => worker.stop()}>
        Stop
      </button>
    </div>
  );
}

/** What became of a job that gave no result. */
export function JobFailure({ job }: { job: Job<unknown> }): VNode | null {
  if (job.status === "stopped") {
    return (
      <p class="row" role="status">
        Stopped. <button onClick={job.retry}>Try again</button>
      </p>
    );
  }
  return job.problem ? <ProblemCard problem={job.problem} /> : null;
}
