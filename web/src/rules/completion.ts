// Completes keys and values in a rules file, from the engine's schema, and a player's methods in a script.
//
// Half-typed YAML has no sound tree, so the place is worked out from indents and open braces.

import {
  type Completion,
  type CompletionContext,
  type CompletionResult,
  insertCompletionText,
} from "@codemirror/autocomplete";

import type { Outline } from "../../pkg/engine";
import { catalogue } from "../engine";
import { isRulesFile } from "../store/file-names";
import { files, openFile } from "../store/workspace";

type Option = Completion & { apply?: string };

interface Schema {
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  anyOf?: Schema[];
  enum?: (string | boolean)[];
  examples?: string[];
}

const ROOT = JSON.parse(catalogue.schema) as Schema;

const WORD = /[\w.-]*$/;
const REST_OF_WORD = /^\w*/;
const COLON_AFTER_WORD = /^\w*\s*:/;
const PLAYERS_MEMBER = /[a-z_)\]]\.\w*$/;
const KEY_OF_BLOCK = /^\s*([\w-]+)\s*:/;
const KEY_OF_BRACE = /([\w-]+)\s*:\s*\{/g;
const CLOSED_BRACES = /[\w-]+\s*:\s*\{[^{}]*\}/g;
const BEFORE_KEY = /(^|[{,])\s*$/;
const BEFORE_VALUE = /(?:^|[{,])\s*([\w-]+)\s*:\s+$/;

export function completeRules(context: CompletionContext, outline: Outline | undefined): CompletionResult | null {
  const { state, pos, explicit } = context;
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  const before = typed.replace(WORD, "");
  const above = state.sliceDoc(0, line.from).split("\n");
  const blocks = blocksAround(above, before);
  if (blocks[0] === "script") {
    return completeScript(context);
  }
  const braces = [...before.replaceAll(CLOSED_BRACES, "").matchAll(KEY_OF_BRACE)].map((match) => match[1] ?? "");
  const path = [...blocks, ...braces];
  const from = line.from + before.length;

  const valueOf = BEFORE_VALUE.exec(before)?.[1];
  if (valueOf !== undefined) {
    const names = ownNames(valueOf, outline).map((label) => ({ label }));
    return offer(context, from, [...schemasAt([...path, valueOf]).flatMap(values), ...names]);
  }
  const isInText = braces.length === 0 && before.trim() !== "";
  if (!BEFORE_KEY.test(before) || isInText || (typed === before && !explicit)) {
    return null;
  }
  const hasColon = COLON_AFTER_WORD.test(line.text.slice(typed.length));
  const options = schemasAt(path).flatMap((schema) => keys(schema, hasColon ? "" : ": "));
  return offer(context, from, options);
}

/** Offers a player's methods and properties after a dot. */
export function completeScript(context: CompletionContext): CompletionResult | null {
  const member = context.matchBefore(PLAYERS_MEMBER);
  if (!member) {
    return null;
  }
  const options = catalogue.scriptMembers.map((usage) => {
    const [label = usage] = usage.split("(");
    return {
      label,
      detail: usage.slice(label.length),
      apply: usage.endsWith("()") ? usage : usage.replace(/\(.*/, "("),
    };
  });
  return offer(context, member.from + member.text.lastIndexOf(".") + 1, options);
}

/** A choice replaces the whole word, even from its middle. A word that is complete gets no list, so Enter is Enter. */
function offer({ state, pos, explicit }: CompletionContext, from: number, options: Option[]): CompletionResult | null {
  if (!explicit && options.some(({ label }) => label === state.sliceDoc(from, pos))) {
    return null;
  }
  const replacingWord = (option: Option): Completion => ({
    ...option,
    apply: (view, _, start, cursor) => {
      const rest = REST_OF_WORD.exec(view.state.sliceDoc(cursor, view.state.doc.lineAt(cursor).to))?.[0] ?? "";
      view.dispatch(insertCompletionText(view.state, option.apply ?? option.label, start, cursor + rest.length));
    },
  });
  return { from, options: options.map(replacingWord) };
}

/** The values for a key that come from the visitor's own files. */
function ownNames(key: string, outline: Outline | undefined): string[] {
  const others = files.value.map(({ name }) => name).filter((name) => name !== openFile.value.name);
  switch (key) {
    case "extends":
      return others.filter(isRulesFile);
    case "script":
      return others.filter((name) => !isRulesFile(name));
    case "effect":
      return outline?.effects ?? [];
    case "strategy":
      return outline?.strategies.length ? outline.strategies : ["random", "best"];
    default:
      return [];
  }
}

/** The keys of the lines above that this one is indented under, outermost first. */
function blocksAround(above: string[], line: string): string[] {
  const path: string[] = [];
  let indent = indentOf(line);
  for (const earlier of above.toReversed()) {
    const key = KEY_OF_BLOCK.exec(earlier)?.[1];
    if (key !== undefined && indentOf(earlier) < indent) {
      path.unshift(key);
      indent = indentOf(earlier);
    }
  }
  return path;
}

function indentOf(line: string): number {
  return line.length - line.trimStart().length;
}

/** Every form that the value at a path may take. */
function schemasAt(path: string[]): Schema[] {
  let schemas = [ROOT];
  for (const key of path) {
    schemas = schemas.flatMap((schema) => forms(schema.properties?.[key] ?? schema.additionalProperties));
  }
  return schemas;
}

function forms(schema: Schema | false | undefined): Schema[] {
  return schema ? [schema, ...(schema.anyOf ?? []).flatMap(forms)] : [];
}

function keys(schema: Schema, ending: string): Option[] {
  const entries = Object.entries(schema.properties ?? {});
  return entries.map(([key, { description }]) => ({ label: key, apply: key + ending, detail: description }));
}

function values(schema: Schema): Option[] {
  return (schema.enum ?? schema.examples ?? []).map((value) => ({ label: String(value) }));
}
