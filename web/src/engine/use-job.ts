// Keeps a job's result up to date with its arguments.

import { useEffect, useState } from "preact/hooks";

import type { Problem } from "../../pkg/engine";
import { problemOf, Stopped } from "./failure";
import type { JobName, Jobs } from "./messages";
import type { WorkerClient } from "./worker-client";

/** How long typing must pause before work starts. */
export const TYPING_PAUSE = 250;

export interface Job<Value> {
  /** The last good result, which stays while the next is worked out, or if that fails. */
  value: Value | undefined;
  problem: Problem | undefined;
  status: "idle" | "working" | "done" | "failed" | "stopped";
  retry: () => void;
}

interface Outcome<Value> extends Omit<Job<Value>, "retry"> {
  /** The arguments that it is for. */
  key: string;
}

/** With no `args` there is nothing to do. */
export function useJob<Name extends JobName>(
  worker: WorkerClient,
  job: Name,
  args: Parameters<Jobs[Name]> | undefined,
  delay = 0,
): Job<ReturnType<Jobs[Name]>> {
  const [tries, setTries] = useState(0);
  const [last, setLast] = useState<Outcome<ReturnType<Jobs[Name]>>>();
  const key = JSON.stringify([tries, args]);

  useEffect(() => {
    if (!args) {
      setLast(undefined);
      return;
    }
    const unwanted = new AbortController();
    const end = (outcome: Pick<Job<ReturnType<Jobs[Name]>>, "status" | "problem"> & Partial<typeof last>): void => {
      if (!unwanted.signal.aborted) {
        setLast((before) => ({ key, value: before?.value, ...outcome }));
      }
    };
    const fail = (error: unknown): void =>
      end(
        error instanceof Stopped
          ? { status: "stopped", problem: undefined }
          : { status: "failed", problem: problemOf(error) },
      );
    const start = (): void => {
      worker.run(job, args, unwanted.signal).then((value) => end({ status: "done", value, problem: undefined }), fail);
    };
    const timer = setTimeout(start, last ? delay : 0);
    return () => {
      clearTimeout(timer);
      unwanted.abort();
    };
  }, [key]);

  const retry = (): void => setTries(tries + 1);
  if (!args) {
    return { value: undefined, problem: undefined, status: "idle", retry };
  }
  return { value: last?.value, problem: last?.problem, status: last?.key === key ? last.status : "working", retry };
}
