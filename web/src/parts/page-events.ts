// Two things that hold all over the page: a file can be dropped anywhere, and a double tap presses only one button.

import { signal } from "@preact/signals";

import { attempt } from "../store/notice";
import { openFiles } from "../store/open-files";

export const isFileOverPage = signal(false);

export function acceptDroppedFiles(): void {
  // These come before an editor's own handlers, which would take every file for UTF-8 and paste it in.
  const onFiles = (name: "dragover" | "dragleave" | "drop", handle: (files: File[]) => void): void => {
    const listener = (event: DragEvent): void => {
      if (event.dataTransfer?.types.includes("Files")) {
        event.preventDefault();
        event.stopPropagation();
        handle([...event.dataTransfer.files]);
      }
    };
    addEventListener(name, listener, { capture: true });
  };
  onFiles("dragover", () => (isFileOverPage.value = true));
  onFiles("dragleave", () => (isFileOverPage.value = false));
  onFiles("drop", (files) => {
    isFileOverPage.value = false;
    attempt(() => openFiles(files));
  });
}

/** The second tap would fall on whatever had taken the first button's place. One marked `data-repeats` takes every tap. */
export function ignoreSecondTaps(): void {
  const listener = (event: MouseEvent): void => {
    const button = event.target instanceof Element ? event.target.closest("button") : null;
    if (event.detail > 1 && button && !button.hasAttribute("data-repeats")) {
      event.preventDefault();
      event.stopPropagation();
    }
  };
  addEventListener("click", listener, { capture: true });
}
