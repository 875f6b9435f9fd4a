// How a job is going, or why it failed.

import type { VNode } from "preact";

import type { Problem } from "../../pkg/engine";
import type { Lane } from "../engine/lane";
import type { Job } from "../engine/use-job";
import { capitalised, Sentence } from "./words";

export function ProblemText({ problem }: { problem: Problem }): VNode {
  return (
    <>
      <p class="cause">
        <Sentence text={problem.cause} />
      </p>
      {problem.advice && (
        <p class="advice">
          <Sentence text={problem.advice} />
        </p>
      )}
    </>
  );
}

export function ProblemCard({ problem }: { problem: Problem }): VNode {
  const { spot } = problem;
  return (
    <div class="remark wrong" role="alert">
      {spot && (
        <p class="where">
          {spot.file}, line {spot.line}
        </p>
      )}
      <ProblemText problem={problem} />
    </div>
  );
}

/** It shows only once the work has gone on for a moment. */
export function Busy({ lane }: { lane: Lane }): VNode | null {
  const progress = lane.progress.value;
  if (!progress) {
    return null;
  }
  return (
    <div class="busy">
      <label>
        {capitalised(progress.stage)}…
        {progress.share === undefined ? <progress key="unknown" /> : <progress value={progress.share} />}
      </label>
      <button onClick={() => lane.stop()}>Stop</button>
    </div>
  );
}

/** What became of a job that gave no result. */
export function Setback({ job }: { job: Job<unknown> }): VNode | null {
  if (job.status === "stopped") {
    return (
      <p class="row" role="status">
        Stopped. <button onClick={job.retry}>Try again</button>
      </p>
    );
  }
  return job.problem ? <ProblemCard problem={job.problem} /> : null;
}
