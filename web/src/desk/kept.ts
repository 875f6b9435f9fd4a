// Values that outlive a reload.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

import { notice } from "./notice";

const NOT_KEPT = {
  cause: "this browser cannot keep your latest text, so a reload would lose it",
  advice: "save it as a file",
  spot: null,
};

/** A signal that is stored whenever it changes. One that `followsTabs` never writes over another tab's work. */
export function kept<Value>(
  name: string,
  schema: v.GenericSchema<Value>,
  initial: Value,
  { followsTabs = false } = {},
): Signal<Value> {
  let stored = read(name, schema) ?? initial;
  const value = signal(stored);
  value.subscribe((now) => {
    if (now !== stored) {
      stored = now;
      write(name, now);
    }
  });
  addEventListener("storage", (event) => {
    if (followsTabs && event.key === keyOf(name)) {
      // It is not written back, since the other tab may have moved on by then.
      stored = read(name, schema) ?? stored;
      value.value = stored;
    }
  });
  return value;
}

export function shared<Value>(name: string, schema: v.GenericSchema<Value>, initial: Value): Signal<Value> {
  return kept(name, schema, initial, { followsTabs: true });
}

function keyOf(name: string): string {
  return `cherryo.${name}`;
}

function read<Value>(name: string, schema: v.GenericSchema<Value>): Value | undefined {
  try {
    return v.parse(schema, JSON.parse(localStorage.getItem(keyOf(name)) ?? ""));
  } catch {
    return undefined;
  }
}

function write(name: string, value: unknown): void {
  try {
    localStorage.setItem(keyOf(name), JSON.stringify(value));
  } catch {
    notice.value = { problem: NOT_KEPT };
  }
}
