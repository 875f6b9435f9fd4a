// Shows the history of what was replaced or removed, and brings any of it back.

import type { VNode } from "preact";
import { useEffect, useState } from "preact/hooks";

import { Dialog } from "./parts/dialog";
import { history, type HistoryEntry, lastAction, undo } from "./store/texts";

/** After this the offer goes, and the entry is still in the history. */
const MILLISECONDS_ON_SHOW = 12_000;
const CHARACTERS_PREVIEWED = 2_000;

const BOXES: Record<string, string | undefined> = {
  output: "Your program’s output",
  "output-log": "The spin log under Check",
  "trial-log": "The spin log under Rules",
};

export function HistoryButton(): VNode {
  const [isOpen, setOpen] = useState(false);
  const close = (): void => setOpen(false);
  return (
    <>
      <button onClick={() => setOpen(true)}>History</button>
      {isOpen && (
        <Dialog title="History" onClose={close}>
          <p class="quiet small">
            Whatever was replaced or removed is here, newest first. Undoing something is added here too. A browser may
            clear what a site stores, so download anything that you want to keep for long.
          </p>
          {history.value.length === 0 && <p>Nothing has been replaced or removed yet.</p>}
          <ol class="history">
            {history.value.map((entry) => (
              <Entry key={entry.id} entry={entry} onUndone={close} />
            ))}
          </ol>
          <button onClick={close}>Done</button>
        </Dialog>
      )}
    </>
  );
}

function Entry({ entry, onUndone }: { entry: HistoryEntry; onUndone: () => void }): VNode {
  const when = new Date(entry.time).toLocaleString("en-GB", { dateStyle: "medium", timeStyle: "short" });
  const press = (): void => {
    undo(entry);
    onUndone();
  };
  return (
    <li>
      <details>
        <summary>
          {entry.action} <span class="quiet small">{when}</span>
        </summary>
        {Object.entries(entry.before).map(
          ([key, text]) =>
            text !== null && (
              <div key={key}>
                <p class="quiet small">{titleOf(key)}, as it was before:</p>
                <pre tabIndex={0}>{text.slice(0, CHARACTERS_PREVIEWED)}</pre>
              </div>
            ),
        )}
      </details>
      <button onClick={press}>Bring it back</button>
    </li>
  );
}

function titleOf(key: string): string {
  return BOXES[key] ?? key.replace(/^file:/, "").replace(/^game:/, "The game under ");
}

/** Offers to undo what the visitor has just done. */
export function LastAction(): VNode | null {
  const entry = lastAction.value;
  useEffect(() => {
    const timer = setTimeout(() => (lastAction.value = undefined), MILLISECONDS_ON_SHOW);
    return () => clearTimeout(timer);
  }, [entry]);
  if (!entry) {
    return null;
  }
  return (
    <div class="last-action" role="status">
      <span>{entry.action}.</span>
      <button onClick={() => undo(entry)}>Bring it back</button>
    </div>
  );
}
