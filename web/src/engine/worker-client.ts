// A worker that does one job at a time. WebAssembly cannot be interrupted, so to stop a job is to end its worker.

import { signal } from "@preact/signals";

import engineUrl from "../../pkg/engine_bg.wasm?url";
import { Failure, Stopped } from "./failure";
import type { JobName, Jobs, Progress, Reply, Request } from "./messages";

/** An unwanted job that ends within this time is left to, since a new worker starts with nothing solved. */
const GRACE_MILLISECONDS = 150;

/** It is downloaded and compiled once, for every worker. */
const compiled = compile();

async function compile(): Promise<WebAssembly.Module> {
  const response = await fetch(engineUrl);
  const bytes = await response.arrayBuffer();
  // Some hosts answer with their home page for a file that they lack.
  if (!response.ok || response.headers.get("content-type")?.startsWith("text/html")) {
    const advice = "tell whoever put it here to copy the whole folder, with its .wasm file";
    throw Failure.because("a part of it is missing from this site", advice);
  }
  return WebAssembly.compile(bytes);
}

export class WorkerClient {
  /** It is `undefined` while no job is running. */
  readonly progress = signal<Progress | undefined>();

  private worker: Worker | undefined;
  private queue: Promise<unknown> = Promise.resolve();
  private running: { fail: (error: Error) => void } | undefined;

  /** Runs a job after those before it. It throws a `Failure`, or `Stopped`. */
  run<Name extends JobName>(
    job: Name,
    args: Parameters<Jobs[Name]>,
    unwanted?: AbortSignal,
  ): Promise<ReturnType<Jobs[Name]>> {
    const result = this.queue.then(async () => this.send({ module: await compiled, job, args }, unwanted));
    this.queue = result.catch(() => undefined);
    return result as Promise<ReturnType<Jobs[Name]>>;
  }

  stop(reason: Error = new Stopped()): void {
    this.worker?.terminate();
    this.worker = undefined;
    this.running?.fail(reason);
  }

  private async send(request: Request, unwanted?: AbortSignal): Promise<unknown> {
    if (unwanted?.aborted) {
      throw new Stopped();
    }
    let grace: number | undefined;
    const stopSoon = (): void => {
      grace = window.setTimeout(() => this.stop(), GRACE_MILLISECONDS);
    };
    unwanted?.addEventListener("abort", stopSoon);
    this.progress.value = { stage: "working", share: undefined };
    try {
      return await this.exchange(request);
    } finally {
      unwanted?.removeEventListener("abort", stopSoon);
      clearTimeout(grace);
      this.running = undefined;
      this.progress.value = undefined;
    }
  }

  private exchange(request: Request): Promise<unknown> {
    const worker = (this.worker ??= new Worker(new URL("./worker.ts", import.meta.url), { type: "module" }));
    return new Promise((resolve, fail) => {
      this.running = { fail };
      worker.onerror = () => this.stop(Failure.because("the engine could not start", "reload the page"));
      worker.onmessage = ({ data: reply }: MessageEvent<Reply>) => {
        switch (reply.kind) {
          case "progress":
            this.progress.value = reply.progress;
            break;
          case "done":
            resolve(reply.value);
            break;
          case "failed":
            fail(new Failure(reply.problem));
            break;
          case "crashed":
            this.stop(crash(reply.reason));
        }
      };
      worker.postMessage(request);
    });
  }
}

function crash(reason: string): Failure {
  const advice = "look for a function that calls itself, or make the game smaller";
  return Failure.because(`this needs more room than the browser gives (${reason})`, advice);
}
