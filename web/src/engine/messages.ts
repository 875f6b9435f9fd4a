// What the page and a worker say to each other.

import type * as engine from "../../pkg/engine";

export type Jobs = Omit<typeof engine, "default" | "initSync" | "start">;
export type JobName = keyof Jobs;

export interface Progress {
  stage: string;
  /** From 0 to 1, if the stage's size is known. */
  share: number | undefined;
}

export interface Request {
  module: WebAssembly.Module;
  job: JobName;
  args: unknown[];
}

export type Reply =
  | { kind: "progress"; progress: Progress }
  | { kind: "done"; value: unknown }
  | { kind: "failed"; problem: engine.Problem }
  | { kind: "crashed"; reason: string };
