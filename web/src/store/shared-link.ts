// Packs what a link carries into text for its fragment, and back.

import * as v from "valibot";

import { catalogue } from "../engine";
import { Failure } from "../engine/failure";
import { FILE_NAME } from "./file-names";
import { JOB_VIEWS } from "./view";

/** Some browsers take no longer address. */
const MOST_CHARACTERS = 1_000_000;
/** A short link can unpack to gigabytes. */
const MOST_BYTES = catalogue.limits.logBytes;

export const RuleSetSchema = v.object({
  name: v.string(),
  files: v.array(v.object({ name: v.pipe(v.string(), v.regex(FILE_NAME)), text: v.string() })),
});

const SharedLinkSchema = v.pipe(
  v.object({
    format: v.literal(1),
    view: v.picklist(JOB_VIEWS),
    rules: RuleSetSchema,
    log: v.string(),
    step: v.optional(v.pipe(v.number(), v.safeInteger(), v.minValue(0))),
    transcript: v.optional(v.string()),
  }),
  v.check(({ rules }) => {
    const known = rules.files.length > 0 ? rules.files : catalogue.builtIns;
    return known.some(({ name }) => name === rules.name);
  }),
);

export type SharedLink = v.InferOutput<typeof SharedLinkSchema>;

export async function pack(link: SharedLink): Promise<string> {
  const json = new Blob([JSON.stringify(link)]);
  const packed = await new Response(json.stream().pipeThrough(new CompressionStream("deflate"))).arrayBuffer();
  const base64 = btoa(Array.from(new Uint8Array(packed), (byte) => String.fromCharCode(byte)).join(""));
  if (json.size > MOST_BYTES || base64.length > MOST_CHARACTERS) {
    throw Failure.because("this is too much to put in a link", "send the files instead");
  }
  return base64.replaceAll("+", "-").replaceAll("/", "_").replaceAll("=", "");
}

export async function unpack(text: string): Promise<SharedLink> {
  try {
    const binary = atob(text.replaceAll("-", "+").replaceAll("_", "/"));
    const packed = new Blob([Uint8Array.from(binary, (character) => character.charCodeAt(0))]);
    const json = packed.stream().pipeThrough(new DecompressionStream("deflate")).pipeThrough(atMost(MOST_BYTES));
    return v.parse(SharedLinkSchema, await new Response(json).json());
  } catch {
    const advice = "it may have been cut short, so ask for it again. Your own work is as you left it";
    throw Failure.because("this link is broken, or holds too much", advice);
  }
}

function atMost(limit: number): TransformStream<Uint8Array, Uint8Array> {
  let size = 0;
  return new TransformStream({
    transform(chunk, stream) {
      size += chunk.length;
      if (size > limit) {
        throw new RangeError("too large");
      }
      stream.enqueue(chunk);
    },
  });
}
