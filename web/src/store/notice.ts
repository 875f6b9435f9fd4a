// The one message at the top of the page. It never holds anything that could not be had elsewhere.

import { signal } from "@preact/signals";

import type { Problem } from "../../pkg/engine";
import { problemOf, Stopped } from "../engine/failure";

export type Notice = { problem: Problem } | { news: string };

export const notice = signal<Notice | undefined>();

export function tell(news: string): void {
  notice.value = { news };
}

/** Does something that the visitor asked for, and tells them if it fails. */
export function attempt(action: () => Promise<void>): void {
  notice.value = undefined;
  action().catch((error: unknown) => {
    if (!(error instanceof Stopped)) {
      notice.value = { problem: problemOf(error) };
    }
  });
}
