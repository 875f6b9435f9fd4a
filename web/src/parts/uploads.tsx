// The two ways in for a file: a button, and a drop.

import type { ComponentChildren, VNode } from "preact";
import { useRef, useState } from "preact/hooks";

import { attempt } from "../desk/notice";

export type Files = [File, ...File[]];

interface Props {
  onFiles: (files: Files) => Promise<void>;
  children: ComponentChildren;
}

function take(list: FileList | null | undefined, onFiles: Props["onFiles"]): void {
  const [first, ...rest] = list ?? [];
  if (first) {
    attempt(() => onFiles([first, ...rest]));
  }
}

export function OpenButton({ onFiles, children, multiple }: Props & { multiple?: boolean }): VNode {
  const input = useRef<HTMLInputElement>(null);
  const onChange = ({ currentTarget }: { currentTarget: HTMLInputElement }): void => {
    take(currentTarget.files, onFiles);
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

export function hasFiles(event: DragEvent): boolean {
  return event.dataTransfer?.types.includes("Files") ?? false;
}

export function DropZone({ onFiles, children }: Props): VNode {
  const [isOver, setOver] = useState(false);
  // This comes before an editor's own handler, which would take every file for UTF-8.
  const onDrop = (event: DragEvent): void => {
    setOver(false);
    if (hasFiles(event)) {
      event.preventDefault();
      event.stopPropagation();
      take(event.dataTransfer?.files, onFiles);
    }
  };
  return (
    <div
      class={isOver ? "drop-zone over" : "drop-zone"}
      onDragOver={(event) => setOver(hasFiles(event))}
      onDragLeave={() => setOver(false)}
      onDropCapture={onDrop}
    >
      {children}
    </div>
  );
}
