// The one message at the top of the page.

import { signal } from "@preact/signals";

import type { Problem } from "../../pkg/engine";
import { problemOf, Stopped } from "../engine/failure";

export type Notice = { problem: Problem } | { news: string; undo: () => void };

export const notice = signal<Notice | undefined>();

/** Does something that the visitor asked for, and tells them if it fails. */
export function attempt(action: () => Promise<void>): void {
  if (notice.value && "problem" in notice.value) {
    notice.value = undefined;
  }
  action().catch((error: unknown) => {
    if (!(error instanceof Stopped)) {
      notice.value = { problem: problemOf(error) };
    }
  });
}
