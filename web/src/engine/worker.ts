// Runs the engine's jobs away from the page, so that the page never waits for one.

import * as engine from "../../pkg/engine";
import type { Reply, Request } from "./messages";

async function run({ module, job, args }: Request): Promise<Reply> {
  try {
    // After the first time this does nothing.
    await engine.default({ module_or_path: module });
    const work = engine[job] as (...args: unknown[]) => unknown;
    const start = performance.now();
    const value = work(...args);
    // For a browser's profiler, and for the benchmark.
    performance.measure(job, { start });
    return { kind: "done", value };
  } catch (thrown) {
    if (thrown instanceof Error) {
      return { kind: "crashed", reason: thrown.message };
    }
    return { kind: "failed", problem: thrown as engine.Problem };
  }
}

addEventListener("message", (event: MessageEvent<Request>) => {
  void run(event.data).then((reply) => postMessage(reply));
});
