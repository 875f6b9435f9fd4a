// The browser's storage, which may be full, switched off, or shared with another tab.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

const PREFIX = "cherryo.";

/** The keys whose latest value the browser refused to store. */
export const unsaved = signal<ReadonlySet<string>>(new Set());

export function read(key: string): string | undefined {
  try {
    return localStorage.getItem(PREFIX + key) ?? undefined;
  } catch {
    return undefined;
  }
}

/** Every stored key that has this start. */
export function keysUnder(start: string): string[] {
  try {
    const all = Object.keys(localStorage).filter((key) => key.startsWith(PREFIX + start));
    return all.map((key) => key.slice(PREFIX.length));
  } catch {
    return [];
  }
}

/** Stores a value, or with none removes it. It tells whether that worked. */
export function tryWrite(key: string, value: string | undefined): boolean {
  try {
    if (value === undefined) {
      localStorage.removeItem(PREFIX + key);
    } else {
      localStorage.setItem(PREFIX + key, value);
    }
    return true;
  } catch {
    return false;
  }
}

export function noteSaved(key: string, isSaved: boolean): void {
  const keys = new Set(unsaved.value);
  if (isSaved) {
    keys.delete(key);
  } else {
    keys.add(key);
  }
  if (keys.size !== unsaved.value.size) {
    unsaved.value = keys;
  }
}

/** Stored JSON, if it has the right shape. */
export function readJson<Value>(key: string, schema: v.GenericSchema<Value>): Value | undefined {
  try {
    return v.parse(schema, JSON.parse(read(key) ?? ""));
  } catch {
    return undefined;
  }
}

/** Calls `listener` with each key under `start` that another tab changes. */
export function onOtherTab(start: string, listener: (key: string) => void): void {
  addEventListener("storage", ({ key }) => {
    if (key?.startsWith(PREFIX + start)) {
      listener(key.slice(PREFIX.length));
    }
  });
}

/** A choice that is remembered where possible. To lose one is to lose no work. */
export function preference<Value>(key: string, schema: v.GenericSchema<Value>, initial: Value): Signal<Value> {
  const value = signal(readJson(key, schema) ?? initial);
  value.subscribe((now) => void tryWrite(key, JSON.stringify(now)));
  return value;
}
