// Sentences and numbers as the page shows them.

import type { VNode } from "preact";

/** One of the engine's sentences, with a capital, and with what it `quotes` set as code. */
export function Sentence({ text }: { text: string }): VNode {
  const parts = text.replace(/^[a-z]+(?=[ ,])/, capitalised).split(/`([^`]*)`/);
  return <>{parts.map((part, index) => (index % 2 === 1 ? <code key={index}>{part}</code> : part))}</>;
}

export function capitalised(word: string): string {
  return word.charAt(0).toUpperCase() + word.slice(1);
}

export function counted(count: number, one: string, many: string): string {
  return `${count.toLocaleString("en")} ${count === 1 ? one : many}`;
}

/** From here on the command writes a power of ten too. */
const TOO_MANY_DIGITS = 1e9;

export function listed(names: string[]): string {
  return new Intl.ListFormat("en-GB").format(names);
}

export function decimal(number: number, places = 2): string {
  if (number >= TOO_MANY_DIGITS) {
    return number.toExponential(2).replace("e+", "e");
  }
  return number.toLocaleString("en", { minimumFractionDigits: places, maximumFractionDigits: places });
}

export function percent(share: number, places = 2): string {
  return `${decimal(100 * share, places)}%`;
}
