// The visitor's one folder of files, and which rules are chosen. Any file may extend another, or use any script.

import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";

import type { RuleSet, TextFile } from "../../pkg/engine";
import { catalogue } from "../engine";
import { Failure } from "../engine/failure";
import {
  firstFreeName,
  isRulesFile,
  isSameName,
  refersTo,
  TYPED_NAME,
  withReferences,
  withRenamed,
} from "./file-names";
import { preference } from "./storage";
import { change, type Changes, edit, textAt, texts } from "./texts";

const DEFAULT_RULES = "assignment";

export const builtInNames = catalogue.builtIns.map(({ name }) => name);

export const files = computed<TextFile[]>(() => {
  const own = [...texts.value].filter(([key]) => key.startsWith("file:"));
  const named = own.map(([key, text]) => ({ name: key.slice("file:".length), text }));
  return named.sort((a, b) => a.name.localeCompare(b.name));
});

export const rulesFileNames = computed(() => files.value.map(({ name }) => name).filter(isRulesFile));

const wantedRules = preference("rules", v.string(), DEFAULT_RULES);
/** A script or a parent that is open in the editor, in place of the chosen rules' own file. */
const otherOpenFile = signal<string | undefined>();

/** The name of a built-in rule set, or of one of the rules files. */
export const chosenName = computed(() => rulesNamed(wantedRules.value) ?? DEFAULT_RULES);
export const chosen = computed(() => ruleSet(chosenName.value));

/** What the editor shows. For built-in rules that is a draft, which becomes a file when it is first changed. */
export const openFile = computed<TextFile & { isDraft: boolean }>(() => {
  const file = fileNamed(otherOpenFile.value ?? "") ?? fileNamed(chosenName.value);
  if (file) {
    return { ...file, isDraft: false };
  }
  const draft = catalogue.builtIns.find(({ name }) => name === chosenName.value)?.draft ?? "";
  return { name: freeName(`my-${chosenName.value}.yaml`), text: draft, isDraft: true };
});

export function ruleSet(name: string): RuleSet {
  return { name, files: files.value };
}

export function fileNamed(name: string): TextFile | undefined {
  return files.value.find((file) => isSameName(file.name, name));
}

/** How the rules of this name are spelt here, if there are any. */
export function rulesNamed(name: string): string | undefined {
  return [...builtInNames, ...rulesFileNames.value].find((known) => isSameName(known, name));
}

export function freeName(name: string): string {
  return firstFreeName(name, (candidate) => !fileNamed(candidate));
}

export function choose(name: string): void {
  batch(() => {
    wantedRules.value = name;
    otherOpenFile.value = undefined;
  });
}

/** Opens a file in the editor, and chooses rules under which its errors show. */
export function show(name: string): void {
  if (isRulesFile(name)) {
    choose(name);
    return;
  }
  const users = files.value.filter((file) => isRulesFile(file.name) && refersTo(file.text, name));
  batch(() => {
    if (users[0] && !users.some((user) => user.name === chosenName.value)) {
      choose(users[0].name);
    }
    otherOpenFile.value = name;
  });
}

export function showWithoutChoosing(name: string): void {
  otherOpenFile.value = name;
}

/** Takes what was typed in the editor. */
export function editOpenFile(text: string, deleted: number): void {
  const { name, isDraft } = openFile.value;
  batch(() => {
    edit(`Edited ${name}`, `file:${name}`, text, deleted);
    if (isDraft) {
      choose(name);
    }
  });
}

export function create(name: string, text: string): void {
  checkNewName(name);
  batch(() => {
    change(`Made ${name}`, { [`file:${name}`]: text });
    show(name);
  });
}

/** The files and the game that name it follow. */
export function rename(from: string, to: string): void {
  if (!isSameName(from, to)) {
    checkNewName(to);
  }
  if (isRulesFile(from) !== isRulesFile(to)) {
    throw Failure.because("a rules file ends in .yaml, and a script in .rhai", "keep the ending as it is");
  }
  const changes: Changes = { [`file:${from}`]: null, ...asChanges(withRenamed(files.value, from, to)) };
  if (textAt(`game:${from}`)) {
    changes[`game:${from}`] = null;
    changes[`game:${to}`] = withReferences(textAt(`game:${from}`), from, to);
  }
  batch(() => {
    change(`Renamed ${from} to ${to}`, changes);
    show(to);
  });
}

/** Its game goes with it, and comes back with it. */
export function remove(name: string): void {
  change(`Removed ${name}`, { [`file:${name}`]: null, [`game:${name}`]: null });
}

/** Puts scripts in the place of any that have their names. */
export function replaceScripts(scripts: TextFile[]): void {
  const placed = scripts.map(({ name, text }) => ({ name: fileNamed(name)?.name ?? name, text }));
  change(`Replaced ${placed.map(({ name }) => name).join(" and ")}`, asChanges(placed));
}

/**
 * Adds files without replacing any. One whose name is taken by another text gets a new name, in the files that came
 * with it too. It gives each file's name here, by the name that it came with.
 */
export function addBeside(incoming: TextFile[]): Map<string, string> {
  let placed = incoming;
  const tried = incoming.map(({ name }) => name);
  const fits = (name: string, text: string): boolean => (fileNamed(name)?.text ?? text) === text;
  // To rename a script changes the file that names it, which may then be another text than the visitor's own.
  for (let clash; (clash = placed.find(({ name, text }) => !fits(name, text)));) {
    const { text } = clash;
    const original = incoming[placed.indexOf(clash)]?.name ?? clash.name;
    const name = firstFreeName(original, (it) => !tried.some((old) => isSameName(old, it)) && fits(it, text));
    tried.push(name);
    placed = withRenamed(placed, clash.name, name);
  }
  change("Added files", asChanges(placed.filter(({ name }) => !fileNamed(name))));
  return new Map(incoming.map(({ name }, index) => [name, fileNamed(placed[index]?.name ?? name)?.name ?? name]));
}

function asChanges(changed: TextFile[]): Changes {
  return Object.fromEntries(changed.map(({ name, text }) => [`file:${name}`, text]));
}

function checkNewName(name: string): void {
  if (!TYPED_NAME.test(name)) {
    const advice = "use letters, digits, spaces and dashes, and end it in .yaml for rules or .rhai for a script";
    throw Failure.because(`\`${name}\` cannot be a file's name`, advice);
  }
  if (fileNamed(name)) {
    throw Failure.because(`you already have a file called \`${name}\``, "choose another name");
  }
}
