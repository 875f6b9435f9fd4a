// Makes a link to what is on show.

import type { VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { linkToThisView } from "./desk/address";
import { attempt } from "./desk/notice";
import { type View, view } from "./desk/work";

const CARRIED: Record<View, string> = {
  check: "the rules, and any output and log that you have put in",
  rules: "the rules, and any game that you have begun under them",
  play: "the rules and this game",
};

export function Share(): VNode {
  const dialog = useRef<HTMLDialogElement>(null);
  const [link, setLink] = useState("");
  const [isCopied, setCopied] = useState(false);

  const open = async (): Promise<void> => {
    setLink(await linkToThisView());
    setCopied(false);
    dialog.current?.showModal();
  };
  const copy = async (): Promise<void> => {
    await navigator.clipboard.writeText(link);
    setCopied(true);
  };
  return (
    <>
      <button onClick={() => attempt(open)}>Share</button>
      <dialog ref={dialog} aria-labelledby="share-title">
        <h2 id="share-title">Share this view</h2>
        <p>The link itself holds {CARRIED[view.value]}. Nothing is sent anywhere.</p>
        <input aria-label="Link" readOnly value={link} onFocus={(event) => event.currentTarget.select()} />
        <div class="row">
          {/* A page that came over plain HTTP is given no clipboard. */}
          {isSecureContext && (
            <button class="primary" onClick={() => attempt(copy)}>
              {isCopied ? "Copied" : "Copy"}
            </button>
          )}
          <button onClick={() => dialog.current?.close()}>Done</button>
        </div>
      </dialog>
    </>
  );
}
