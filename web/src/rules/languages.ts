// How the editor colours and completes rules files and scripts.

import { autocompletion } from "@codemirror/autocomplete";
import { yaml } from "@codemirror/lang-yaml";
import { StreamLanguage } from "@codemirror/language";
import { rust } from "@codemirror/legacy-modes/mode/rust";
import type { Extension } from "@codemirror/state";

import type { Outline } from "../../pkg/engine";
import { isRulesFile } from "../store/file-names";
import { completeRules, completeScript } from "./completion";

/** The last that the chosen rules were read without an error, for the names of their effects and strategies. */
export const currentOutline: { value: Outline | undefined } = { value: undefined };

const YAML = [yaml(), autocompletion({ override: [(at) => completeRules(at, currentOutline.value)], icons: false })];
/** Rhai is written much as Rust is. */
const RHAI = [StreamLanguage.define(rust), autocompletion({ override: [completeScript], icons: false })];

export function languageOf(fileName: string): Extension {
  return isRulesFile(fileName) ? YAML : RHAI;
}
