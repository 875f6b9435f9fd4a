// Every text that the visitor has, and the history from which any that was replaced or removed can be brought back.
//
// Nothing else writes a text, so no action can lose one. Each text and each entry of the history is stored under a key
// of its own. Two tabs therefore never overwrite each other's work, and one damaged entry hides no other.

import { batch, signal } from "@preact/signals";
import * as v from "valibot";

import { keysUnder, noteSaved, onOtherTab, read, readJson, tryWrite } from "./storage";

/** A file by its name, a game by the name of its rules, or one of the boxes in a view. */
export type TextKey = `file:${string}` | `game:${string}` | "output" | "output-log" | "trial-log";

/** New texts by their keys, where `null` removes one. */
export type Changes = Partial<Record<TextKey, string | null>>;

const EntrySchema = v.object({
  id: v.string(),
  time: v.number(),
  action: v.string(),
  /** What the action replaced, where `null` is a text that was not there. */
  before: v.record(v.string(), v.nullable(v.string())),
});
export type HistoryEntry = v.InferOutput<typeof EntrySchema>;

const TEXTS = "text.";
const HISTORY = "history.";
const MOST_ENTRIES = 200;
/** An edit that deletes this many characters always gets an entry. Smaller ones share one for a while. */
const LARGE_DELETION = 40;
const MILLISECONDS_TO_SHARE_AN_ENTRY = 60_000;

export const texts = signal(readTexts());
/** The newest comes first. */
export const history = signal(readHistory());
/** The entry for what the visitor did last, which is offered to be undone. */
export const lastAction = signal<HistoryEntry | undefined>();

onOtherTab(TEXTS, (key) => {
  texts.value = withChanges({ [key.slice(TEXTS.length)]: read(key) ?? null });
});
onOtherTab(HISTORY, () => {
  const unstored = history.value.filter(({ id }) => read(HISTORY + id) === undefined);
  history.value = newestFirst([...readHistory(), ...unstored]);
});

export function textAt(key: TextKey): string {
  return texts.value.get(key) ?? "";
}

/** Carries out an action, such as "Removed house.rhai". If that replaces or removes anything, it can be undone. */
export function change(action: string, changes: Changes): void {
  batch(() => {
    lastAction.value = record(action, changes);
    write(changes);
  });
}

/** Takes what was typed in an editor, which deleted so many characters. The editor's own undo does not outlive a reload. */
export function edit(action: string, key: TextKey, text: string, deleted: number): void {
  const [newest] = history.value;
  const isRecent = newest?.action === action && Date.now() - newest.time < MILLISECONDS_TO_SHARE_AN_ENTRY;
  batch(() => {
    if (deleted >= LARGE_DELETION || (deleted > 0 && (!isRecent || text === ""))) {
      record(action, { [key]: text });
    }
    write({ [key]: text });
  });
}

/** For a text that only grows, as a game's log does with each move. */
export function extend(key: TextKey, text: string): void {
  write({ [key]: text });
}

/** What this replaces goes into the history in its turn. */
export function undo(entry: HistoryEntry): void {
  change(`Undid: ${entry.action.replace(/^(Undid: )+/, "")}`, entry.before);
}

function record(action: string, changes: Changes): HistoryEntry | undefined {
  const before: HistoryEntry["before"] = {};
  for (const [key, text] of Object.entries(changes)) {
    const old = texts.value.get(key) ?? null;
    if (old !== text) {
      before[key] = old;
    }
  }
  if (Object.values(before).every((old) => old === null)) {
    return undefined;
  }
  // Two actions in one millisecond still have an order.
  const time = Math.max(Date.now(), (history.value[0]?.time ?? 0) + 1);
  const entry = { id: `${time}-${crypto.getRandomValues(new Uint32Array(1)).join()}`, time, action, before };
  const all = [entry, ...history.value];
  for (const { id } of all.splice(MOST_ENTRIES)) {
    tryWrite(HISTORY + id, undefined);
  }
  history.value = all;
  store(HISTORY + entry.id, JSON.stringify(entry));
  return entry;
}

function write(changes: Changes): void {
  texts.value = withChanges(changes);
  for (const [key, text] of Object.entries(changes)) {
    store(TEXTS + key, text ?? undefined);
  }
}

/** Where storage is full, the oldest entries of the history make room, though this tab still has them until it closes. */
function store(key: string, value: string | undefined): void {
  let isSaved = tryWrite(key, value);
  const dropped: HistoryEntry[] = [];
  // The newest entry holds what this very change replaces.
  for (const entry of history.value.slice(1).toReversed()) {
    if (!isSaved && read(HISTORY + entry.id) !== undefined) {
      dropped.push(entry);
      tryWrite(HISTORY + entry.id, undefined);
      isSaved = tryWrite(key, value);
    }
  }
  if (!isSaved) {
    dropped.forEach((entry) => tryWrite(HISTORY + entry.id, JSON.stringify(entry)));
  }
  noteSaved(key, isSaved);
}

function withChanges(changes: Changes): ReadonlyMap<string, string> {
  const all = new Map(texts.value);
  for (const [key, text] of Object.entries(changes)) {
    if (typeof text === "string") {
      all.set(key, text);
    } else {
      all.delete(key);
    }
  }
  return all;
}

function readTexts(): ReadonlyMap<string, string> {
  return new Map(keysUnder(TEXTS).map((key) => [key.slice(TEXTS.length), read(key) ?? ""]));
}

function readHistory(): HistoryEntry[] {
  return newestFirst(keysUnder(HISTORY).flatMap((key) => readJson(key, EntrySchema) ?? []));
}

function newestFirst(entries: HistoryEntry[]): HistoryEntry[] {
  return entries.toSorted((a, b) => b.time - a.time);
}
