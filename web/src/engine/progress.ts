// Passes the engine's progress from a worker to the page. The binding calls this.

import type { Reply } from "./messages";

const MILLISECONDS_BETWEEN_REPORTS = 100;

let lastReport = 0;

export function reportProgress(stage: string, share: number | undefined): void {
  const now = performance.now();
  if (now - lastReport >= MILLISECONDS_BETWEEN_REPORTS) {
    lastReport = now;
    postMessage({ kind: "progress", progress: { stage, share } } satisfies Reply);
  }
}
