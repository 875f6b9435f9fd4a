// Files in from the visitor's machine, and out to it.

import type { TextFile } from "../../pkg/engine";
import { catalogue, lanes } from "../engine";
import { Failure } from "../engine/failure";
import { notice } from "./notice";
import { adopt, choose, editable, FILE_NAME, named, putFiles, YAML_NAME } from "./rule-sets";

const KIB = 1024;
const MIB = 1024 * KIB;
/** A download has started long before this. */
const MILLISECONDS_TO_START = 60_000;

export async function readTranscript(file: File): Promise<string> {
  const bytes = await bytesOf(file, "a transcript", catalogue.limits.transcriptBytes);
  return lanes.quick.run("readTranscript", [file.name, bytes]);
}

/** Reads a log, and chooses the rules that it names. */
export async function readLog(file: File): Promise<string> {
  const bytes = await bytesOf(file, "a log", catalogue.limits.logBytes);
  const text = await lanes.quick.run("readFile", [file.name, bytes]);
  const name = await lanes.quick.run("rulesOfLog", [text]);
  if (name !== undefined) {
    const entry = named(name);
    if (!entry) {
      throw Failure.because(`${file.name} is played under ${name}`, "open that under Rules first");
    }
    choose(entry.id);
  }
  return text;
}

/** A rules file starts a rule set, with any files that came with it. Other files join the one that is being edited. */
export async function openRules(uploads: File[]): Promise<void> {
  const files: TextFile[] = [];
  const rulesFiles: TextFile[] = [];
  for (const upload of uploads) {
    if (!FILE_NAME.test(upload.name)) {
      throw Failure.because(`${upload.name} is not a rules file or a script`, "open a .yaml or a .rhai file");
    }
    const bytes = await bytesOf(upload, "a rules file or a script", catalogue.limits.rulesBytes);
    const text = await lanes.quick.run("readFile", [upload.name, bytes]);
    files.push({ name: upload.name, text });
    if (YAML_NAME.test(upload.name)) {
      rulesFiles.push({ name: upload.name, text });
    }
  }
  const isParent = (file: TextFile): boolean =>
    [...rulesFiles, ...editable.value.rules.files].some((child) => child !== file && extendsFile(child, file));
  const main = rulesFiles.find((file) => !isParent(file));
  if (main) {
    adopt({ name: main.name, files: [main, ...files.filter(({ name }) => name !== main.name)] });
  } else {
    join(files);
  }
}

function extendsFile(child: TextFile, parent: TextFile): boolean {
  const line = /^extends\s*:.*$/im.exec(child.text)?.[0] ?? "";
  return line.split(/[\s"'/\\]/).includes(parent.name);
}

function join(files: TextFile[]): void {
  const { id, rules } = editable.value;
  const replaced = rules.files.filter((old) => files.some(({ name, text }) => name === old.name && text !== old.text));
  putFiles(files);
  const undo = (): void => {
    choose(id);
    putFiles(replaced);
  };
  if (replaced.length > 0) {
    notice.value = { news: `Replaced ${replaced.map(({ name }) => name).join(" and ")}.`, undo };
  }
}

async function bytesOf(file: File, what: string, limit: number): Promise<Uint8Array> {
  if (file.size > limit) {
    const size = limit < MIB ? `${limit / KIB} KiB` : `${limit / MIB} MiB`;
    const cause = `${file.name} is too large: ${what} may be ${size} at most`;
    throw Failure.because(cause, "check that this is the file you meant");
  }
  return new Uint8Array(await file.arrayBuffer());
}

export function download({ name, text }: TextFile): void {
  const anchor = document.createElement("a");
  // With a text type, some browsers add `.txt` to the name.
  anchor.href = URL.createObjectURL(new Blob([text], { type: "application/octet-stream" }));
  anchor.download = name;
  anchor.click();
  setTimeout(() => URL.revokeObjectURL(anchor.href), MILLISECONDS_TO_START);
}
