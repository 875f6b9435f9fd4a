// Makes a link to what is on show.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { Dialog } from "./parts/dialog";
import { linkTo } from "./store/address";
import { attempt } from "./store/notice";
import type { JobView } from "./store/view";

const CARRIED: Record<JobView, string> = {
  check: "the chosen rules, and any output and log that you have put in",
  rules: "the chosen rules, and any game that you have begun under them",
  play: "the chosen rules and this game",
};

export function ShareButton({ shown }: { shown: JobView }): VNode {
  const [link, setLink] = useState<string>();
  const [isCopied, setCopied] = useState(false);

  const open = async (): Promise<void> => {
    setCopied(false);
    setLink(await linkTo(shown));
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link ?? "");
    setCopied(true);
  };
  const close = (): void => setLink(undefined);
  return (
    <>
      <button onClick={() => attempt(open)}>Share</button>
      {link !== undefined && (
        <Dialog title="Share this view" onClose={close}>
          <p>The link itself holds {CARRIED[shown]}. Nothing is sent anywhere.</p>
          <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
          <div class="row">
            {/* A page that came over plain HTTP is given no clipboard. */}
            {isSecureContext && (
              <button class="primary" onClick={() => attempt(copy)}>
                {isCopied ? "Copied" : "Copy"}
              </button>
            )}
            <button onClick={close}>Done</button>
          </div>
        </Dialog>
      )}
    </>
  );
}
