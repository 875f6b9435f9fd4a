// Takes files in from the visitor's machine, and sends each to the view that suits it.

import { unzipSync } from "fflate";

import type { TextFile, Upload } from "../../pkg/engine";
import { catalogue, workers } from "../engine";
import { Failure } from "../engine/failure";
import { FILE_NAME, isRulesFile, refersTo, withReferences } from "./file-names";
import { replaceGame } from "./game";
import { tell } from "./notice";
import { change } from "./texts";
import { goTo, view } from "./view";
import { addBeside, choose, chosen, chosenName, replaceScripts, ruleSet, rulesNamed, show } from "./workspace";

const KIB = 1024;
const MIB = 1024 * KIB;
const MOST_FILES = 100;

interface RawFile {
  name: string;
  bytes: Uint8Array;
}

/** Rules and scripts go to Rules, output to Check, and a log to Play unless it is wanted where the visitor is. */
export async function openFiles(given: File[]): Promise<void> {
  const uploads = await readAll(given);
  const ofKind = (kind: Upload["kind"]): Upload[] => uploads.filter((upload) => upload.kind === kind);
  const [output, ...moreOutput] = ofKind("output");
  const [log, ...moreLogs] = ofKind("log");
  if (moreOutput.length + moreLogs.length > 0) {
    throw Failure.because("one game can be opened at a time", "open one log, or one program’s output");
  }

  const names = openRules(ofKind("rules"), ofKind("script"));
  const logText = log && [...names].reduce((text, [from, to]) => withReferences(text, from, to), log.text);
  if (output || (log && view.value === "check")) {
    await openInCheck(output?.text, logText);
  } else if (logText !== undefined) {
    await openGame(logText);
  } else {
    goTo("rules");
  }
}

/** The text of one file, whatever kind it seems to be. */
export async function readText([file]: File[]): Promise<string> {
  const [upload] = await readAll(file ? [file] : []);
  return upload?.text ?? "";
}

/** A log is played through first, so that a faulty one never takes the place of a game. */
export async function openGame(log: string): Promise<void> {
  const name = await rulesFor(log);
  await workers.play.run("gameView", [ruleSet(name), log, undefined]);
  chooseForLog(name);
  replaceGame("Opened another game", log);
  goTo("play");
}

export async function openInCheck(output: string | undefined, log: string | undefined): Promise<void> {
  if (log !== undefined) {
    chooseForLog(await rulesFor(log));
  }
  change(output === undefined ? "Opened another log" : "Opened other output", {
    ...(output !== undefined && { output }),
    ...(log !== undefined && { "output-log": log }),
  });
  goTo("check");
}

/** Adds files beside the visitor's own, and says so if that took another name. */
export function addRules(files: TextFile[]): Map<string, string> {
  const names = addBeside(files);
  const renamed = [...names].filter(([from, to]) => from.toLowerCase() !== to.toLowerCase());
  if (renamed.length > 0) {
    tell(renamed.map(([from, to]) => `${from} was added as ${to}; yours is kept.`).join(" "));
  }
  return names;
}

export function openHomework(homework: TextFile): void {
  choose(addRules([homework]).get(homework.name) ?? homework.name);
}

/** A script that comes alone is a newer copy of the visitor's own. */
function openRules(rules: TextFile[], scripts: TextFile[]): Map<string, string> {
  if (rules.length === 0) {
    if (scripts[0]) {
      replaceScripts(scripts);
      show(scripts[0].name);
    }
    return new Map();
  }
  const names = addRules([...rules, ...scripts].map(({ name, text }) => ({ name, text })));
  const isParent = ({ name }: TextFile): boolean =>
    [...rules, ...chosen.value.files.filter((file) => file.name === chosenName.value)].some(
      (child) => child.name !== name && refersTo(child.text, name),
    );
  const main = rules.find((file) => !isParent(file));
  if (main) {
    choose(names.get(main.name) ?? main.name);
  }
  return names;
}

async function rulesFor(log: string): Promise<string> {
  const named = await workers.quick.run("rulesOfLog", [log]);
  const name = rulesNamed(named ?? chosenName.value);
  if (name === undefined) {
    throw Failure.because(`this log is played under \`${named ?? ""}\``, "open that file first, or with the log");
  }
  return name;
}

function chooseForLog(name: string): void {
  if (name !== chosenName.value) {
    tell(`The log is played under ${name}, so those rules are now chosen in place of ${chosenName.value}.`);
    choose(name);
  }
}

async function readAll(given: File[]): Promise<Upload[]> {
  const uploads: Upload[] = [];
  for (const file of given) {
    checkSize(file.name, file.size, "a file", Math.max(catalogue.limits.logBytes, catalogue.limits.transcriptBytes));
    const bytes = new Uint8Array(await file.arrayBuffer());
    for (const raw of /\.zip$/i.test(file.name) ? unzip(file.name, bytes) : [{ name: file.name, bytes }]) {
      const upload = await workers.quick.run("readUpload", [chosen.value, raw.name, raw.bytes]);
      if (upload.kind === "rules" || upload.kind === "script") {
        const what = isRulesFile(raw.name) ? "a rules file" : "a script";
        checkSize(raw.name, raw.bytes.length, what, catalogue.limits.rulesBytes);
      }
      uploads.push(upload);
    }
  }
  return uploads;
}

/** The rules files, scripts and logs in a zip, without their folders. */
function unzip(zipName: string, bytes: Uint8Array): RawFile[] {
  const baseName = (path: string): string => path.split(/[/\\]/).at(-1) ?? path;
  let count = 0;
  const filter = ({ name, originalSize }: { name: string; originalSize: number }): boolean => {
    if (!FILE_NAME.test(baseName(name)) || baseName(name).startsWith(".")) {
      return false;
    }
    checkSize(name, originalSize, "a file in a zip", catalogue.limits.rulesBytes);
    if (++count > MOST_FILES) {
      throw Failure.because(`${zipName} has more than ${MOST_FILES} files`, "open only the ones that you need");
    }
    return true;
  };
  let unpacked: RawFile[];
  try {
    unpacked = Object.entries(unzipSync(bytes, { filter })).map(([path, bytes]) => ({ name: baseName(path), bytes }));
  } catch (error) {
    throw error instanceof Failure ? error : Failure.because(`${zipName} is damaged`, "unpack it, and open its files");
  }
  if (new Set(unpacked.map(({ name }) => name.toLowerCase())).size < unpacked.length) {
    throw Failure.because(`two files in ${zipName} have the same name`, "unpack it, and open one folder’s files");
  }
  return unpacked;
}

function checkSize(name: string, bytes: number, what: string, limit: number): void {
  if (bytes > limit) {
    const size = limit < MIB ? `${limit / KIB} KiB` : `${limit / MIB} MiB`;
    throw Failure.because(
      `${name} is too large: ${what} may be ${size} at most`,
      "check that this is the file you meant",
    );
  }
}
