// Files' names, and the places where one file names another.

import type { TextFile } from "../../pkg/engine";

/** A link chooses the names that a download gives to files, so those must be names of plain text. */
export const FILE_NAME = /^[^/\\]{1,200}\.(ya?ml|rhai|txt)$/i;

/** A name that the visitor types must also stand in YAML without quotes, and be a file's name on any system. */
export const TYPED_NAME = /^[\p{L}\p{N}_][\p{L}\p{N} _.()-]{0,80}\.(ya?ml|rhai)$/iu;

export function isRulesFile(name: string): boolean {
  return /\.ya?ml$/i.test(name);
}

/** Many systems take names that differ only in case for one. */
export function isSameName(a: string, b: string): boolean {
  return a.toLowerCase() === b.toLowerCase();
}

/** `house.yaml`, and then `house-2.yaml`, `house-3.yaml` and so on, until `isFree` takes one. */
export function firstFreeName(name: string, isFree: (name: string) => boolean): string {
  let candidate = name;
  for (let number = 2; !isFree(candidate); number++) {
    candidate = name.replace(/(\.\w+)?$/, `-${number}$1`);
  }
  return candidate;
}

/** Finds a file's name, with any folder, after `extends:`, `script:` or a log's `rules:`, or as an item of a list. */
function reference(name: string): RegExp {
  const before = String.raw`(?:(?:extends|script|rules)[ \t]*:[ \t]*(?:\[(?:[^\]\n]*,)?[ \t]*)?|^[ \t]*-[ \t]+)["']?`;
  const folder = String.raw`(?:[^\n"',[\]]*[/\\])?`;
  const escaped = name.replace(/[.*+?^${}()|[\]\\]/g, "\\$&");
  return new RegExp(String.raw`(${before})${folder}${escaped}(?=["']|[ \t]*(?:[,\]}#]|$))`, "gim");
}

export function refersTo(text: string, name: string): boolean {
  return reference(name).test(text);
}

/** The text of a rules file or a log, naming the file `to` wherever it named `from`. */
export function withReferences(text: string, from: string, to: string): string {
  return text.replace(reference(from), (_, before: string) => before + to);
}

/** The same files after one has been given another name. */
export function withRenamed(files: TextFile[], from: string, to: string): TextFile[] {
  return files.map(({ name, text }) => ({
    name: name === from ? to : name,
    text: isRulesFile(name) ? withReferences(text, from, to) : text,
  }));
}
