// Values that outlive a reload.

import { type Signal, signal } from "@preact/signals";
import * as v from "valibot";

import { notice } from "./notice";

const NOT_KEPT = {
  cause: "this browser cannot keep your latest text, so a reload would lose it",
  advice: "save it as a file",
  spot: null,
};

/** A signal that is stored whenever it changes. */
export function kept<Value>(name: string, schema: v.GenericSchema<Value>, initial: Value): Signal<Value> {
  const value = signal(read(name, schema) ?? initial);
  let stored = value.peek();
  value.subscribe((now) => {
    if (now !== stored) {
      stored = now;
      write(name, now);
    }
  });
  return value;
}

/** The same, but following other tabs, so that this one never writes over their work. */
export function shared<Value>(name: string, schema: v.GenericSchema<Value>, initial: Value): Signal<Value> {
  const value = kept(name, schema, initial);
  addEventListener("storage", (event) => {
    if (event.key === keyOf(name)) {
      value.value = read(name, schema) ?? value.value;
    }
  });
  return value;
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
