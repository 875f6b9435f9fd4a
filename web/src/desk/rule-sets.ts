// The built-in rule sets and the visitor's own, and which of them is chosen.

import { batch, computed, signal } from "@preact/signals";
import * as v from "valibot";

import type { RuleSet, TextFile } from "../../pkg/engine";
import { catalogue } from "../engine";
import { kept, shared } from "./kept";
import { notice } from "./notice";

export interface Entry {
  /** A built-in rule set's is its name. */
  id: string;
  rules: RuleSet;
}

const DEFAULT = "assignment";

/** A link chooses the names that Save gives to files, so those must be names of plain text. */
export const FILE_NAME = /^[^/\\]{1,200}\.(ya?ml|rhai|txt)$/i;

export const YAML_NAME = /\.ya?ml$/i;

export const RuleSetSchema = v.object({
  name: v.string(),
  files: v.array(v.object({ name: v.pipe(v.string(), v.regex(FILE_NAME)), text: v.string() })),
});

export const builtIns: Entry[] = catalogue.builtIns.map(({ name }) => ({ id: name, rules: { name, files: [] } }));
export const own = shared<Entry[]>("rule-sets", v.array(v.object({ id: v.string(), rules: RuleSetSchema })), []);

const chosenId = kept("chosen", v.string(), DEFAULT);
/** The id that the chosen built-in's draft gets when it is first changed. */
const draftId = signal(newId());

export const chosen = computed<Entry>(() => {
  const found = [...own.value, ...builtIns].find(({ id }) => id === chosenId.value);
  return found ?? { id: DEFAULT, rules: { name: DEFAULT, files: [] } };
});

/** What the editor shows: the visitor's own files, or a draft that extends the chosen built-in. */
export const editable = computed<Entry>(() => {
  const builtIn = catalogue.builtIns.find(({ name }) => name === chosen.value.id);
  if (!builtIn) {
    return chosen.value;
  }
  const name = unusedName(`my-${builtIn.name}`);
  return { id: draftId.value, rules: { name, files: [{ name, text: builtIn.draft }] } };
});

export function choose(id: string): void {
  batch(() => {
    chosenId.value = id;
    draftId.value = newId();
  });
}

/** Adds or replaces files in the rule set that is being edited. */
export function putFiles(changed: TextFile[]): void {
  const { id, rules } = editable.value;
  const files = new Map([...rules.files, ...changed].map((file) => [file.name, file]));
  const entry = { id, rules: { name: rules.name, files: [...files.values()] } };
  const entries = new Map([...own.value, entry].map((it) => [it.id, it]));
  batch(() => {
    own.value = [...entries.values()];
    chosenId.value = id;
  });
}

/** Chooses these rules, and adds them unless they are here already. Nothing is replaced. */
export function adopt(rules: RuleSet): void {
  const same = [...own.value, ...builtIns].find((it) => JSON.stringify(it.rules) === JSON.stringify(rules));
  const id = same?.id ?? newId();
  if (!same) {
    own.value = [...own.value, { id, rules }];
  }
  choose(id);
}

export function remove(entry: Entry): void {
  own.value = own.value.filter(({ id }) => id !== entry.id);
  choose(DEFAULT);
  const undo = (): void => {
    own.value = [...own.value, entry];
    choose(entry.id);
  };
  notice.value = { news: `Removed ${entry.rules.name}.`, undo };
}

/** The rule set that a log means by this name: the chosen one if it fits, and else the newest. */
export function named(name: string): Entry | undefined {
  const likeliestFirst = [chosen.value, ...own.value.toReversed(), ...builtIns];
  return likeliestFirst.find(({ rules }) => rules.name.toLowerCase() === name.toLowerCase());
}

function unusedName(stem: string): string {
  const taken = new Set(own.value.map(({ rules }) => rules.name));
  let name = `${stem}.yaml`;
  for (let number = 2; taken.has(name); number++) {
    name = `${stem}-${number}.yaml`;
  }
  return name;
}

function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}
