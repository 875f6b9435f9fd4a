// A button that asks for files.

import type { ComponentChildren, VNode } from "preact";
import { useRef } from "preact/hooks";

import { attempt } from "../store/notice";

interface Props {
  onFiles: (files: File[]) => Promise<void>;
  multiple?: boolean;
  children: ComponentChildren;
}

export function OpenButton({ onFiles, multiple, children }: Props): VNode {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    const files = [...(currentTarget.files ?? [])];
    if (files.length > 0) {
      attempt(() => onFiles(files));
    }
    // The same file may be opened again after it has changed.
    currentTarget.value = "";
  };
  return (
    <>
      <button type="button" onClick={() => input.current?.click()}>
        {children}
      </button>
      <input ref={input} type="file" hidden multiple={multiple} onChange={onChange} />
    </>
  );
}
