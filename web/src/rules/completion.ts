// Completes keys and values in a rules file, from the engine's schema.
//
// Half-typed YAML has no sound tree, so the place is worked out from indents and open braces.

import type { Completion, CompletionContext, CompletionResult } from "@codemirror/autocomplete";

import { catalogue } from "../engine";

interface Schema {
  description?: string;
  properties?: Record<string, Schema>;
  additionalProperties?: Schema | false;
  anyOf?: Schema[];
  enum?: (string | boolean)[];
  examples?: string[];
}

const ROOT = JSON.parse(catalogue.schema) as Schema;

const WORD = /[\w-]*$/;
const KEY_OF_BLOCK = /^\s*([\w-]+)\s*:/;
const KEY_OF_BRACE = /([\w-]+)\s*:\s*\{/g;
const CLOSED_BRACES = /[\w-]+\s*:\s*\{[^{}]*\}/g;
const BEFORE_KEY = /(^|[{,])\s*$/;
const BEFORE_VALUE = /(?:^|[{,])\s*([\w-]+)\s*:\s+$/;

export function complete({ state, pos, explicit }: CompletionContext): CompletionResult | null {
  const line = state.doc.lineAt(pos);
  const typed = line.text.slice(0, pos - line.from);
  const before = typed.replace(WORD, "");
  if (typed === before && !explicit) {
    return null;
  }
  const above = state.sliceDoc(0, line.from).split("\n");
  const braces = [...before.replaceAll(CLOSED_BRACES, "").matchAll(KEY_OF_BRACE)].map((match) => match[1] ?? "");
  const path = [...blocksAround(above, before), ...braces];

  const valueOf = BEFORE_VALUE.exec(before)?.[1];
  const from = line.from + before.length;
  if (valueOf !== undefined) {
    return { from, options: schemasAt([...path, valueOf]).flatMap(values) };
  }
  const isInText = braces.length === 0 && before.trim() !== "";
  return BEFORE_KEY.test(before) && !isInText ? { from, options: schemasAt(path).flatMap(keys) } : null;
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

function keys(schema: Schema): Completion[] {
  const entries = Object.entries(schema.properties ?? {});
  return entries.map(([key, { description }]) => ({ label: key, apply: `${key}: `, detail: description }));
}

function values(schema: Schema): Completion[] {
  return (schema.enum ?? schema.examples ?? []).map((value) => ({ label: String(value) }));
}
