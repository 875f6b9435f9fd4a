// Hands files to the visitor's machine.

import { strToU8, zipSync } from "fflate";

import type { TextFile } from "../../pkg/engine";
import { withRenamed } from "./file-names";

/** A download has started long before this. */
const MILLISECONDS_TO_START = 60_000;

export function download({ name, text }: TextFile): void {
  save(name, text);
}

/** The page finds a file whatever folder or letter case another gives it. The command does not, so the zip has plain names. */
export function downloadZip(zipName: string, files: TextFile[]): void {
  const plain = files.reduce((all, { name }) => withRenamed(all, name, name), files);
  save(zipName, new Uint8Array(zipSync(Object.fromEntries(plain.map(({ name, text }) => [name, strToU8(text)])))));
}

function save(name: string, content: BlobPart): void {
  const anchor = document.createElement("a");
  // With a text type, some browsers add `.txt` to the name.
  anchor.href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), MILLISECONDS_TO_START);
}
