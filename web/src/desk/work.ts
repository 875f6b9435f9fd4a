// What the visitor has in each view.

import { computed, signal } from "@preact/signals";
import * as v from "valibot";

import { kept, shared } from "./kept";
import { notice } from "./notice";
import { chosen } from "./rule-sets";

export const VIEWS = ["check", "rules", "play"] as const;
export type View = (typeof VIEWS)[number];

export const view = kept<View>("view", v.picklist(VIEWS), "play");

export const transcript = shared("transcript", v.string(), "");
/** The log that the transcript is checked against, if it is not blank. */
export const transcriptLog = shared("transcript-log", v.string(), "");

/** The log of one game for each rule set, by the rule set's id. */
export const games = shared<Record<string, string>>("games", v.record(v.string(), v.string()), {});
export const gameLog = computed(() => games.value[chosen.value.id] ?? "");

/** The step of the game that is on show, if the visitor has gone back from its end. */
export const step = signal<number | undefined>();

export function setGameLog(log: string, id = chosen.value.id): void {
  games.value = { ...games.value, [id]: log };
  step.value = undefined;
}

/** Puts a game from elsewhere in the place of the visitor's own, which they can have back. */
export function replaceGame(log: string): void {
  const id = chosen.value.id;
  const before = gameLog.value;
  setGameLog(log);
  if (before && before !== log) {
    notice.value = { news: "This game took the place of the one that you had.", undo: () => setGameLog(before, id) };
  }
}

computed(() => chosen.value.id).subscribe(() => {
  step.value = undefined;
});
