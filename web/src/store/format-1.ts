// Moves what the first playground stored into today's workspace, once. It kept each rule set with its own files.

import * as v from "valibot";

import { withReferences } from "./file-names";
import { tell } from "./notice";
import { RuleSetSchema } from "./shared-link";
import { read, readJson, tryWrite, unsaved } from "./storage";
import { change } from "./texts";
import { addBeside, builtInNames, choose } from "./workspace";

const OLD_KEYS = ["rule-sets", "games", "chosen", "transcript", "transcript-log", "view"];
const StoredSetSchema = v.object({ id: v.string(), rules: RuleSetSchema });
const MOVED = "Moved your earlier work here";

export function migrateFormat1(): void {
  if (read("format") !== undefined) {
    return;
  }
  const sets = readJson("rule-sets", v.array(v.unknown()));
  const games = readJson("games", v.record(v.string(), v.unknown())) ?? {};
  const chosenId = readJson("chosen", v.string());
  const moveGame = (id: string, oldName: string, name: string): void => {
    const log = games[id];
    if (typeof log === "string" && log !== "") {
      change(MOVED, { [`game:${name}`]: withReferences(log, oldName, name) });
    }
    if (id === chosenId) {
      choose(name);
    }
  };

  const whole = (sets ?? []).filter((set) => v.is(StoredSetSchema, set));
  for (const { id, rules } of whole) {
    moveGame(id, rules.name, addBeside(rules.files).get(rules.name) ?? rules.name);
  }
  builtInNames.forEach((name) => moveGame(name, name, name));
  change(MOVED, {
    output: readJson("transcript", v.string()) ?? null,
    "output-log": readJson("transcript-log", v.string()) ?? null,
  });

  const isDamaged = read("rule-sets") !== undefined && whole.length !== sets?.length;
  if (isDamaged) {
    // Whatever can be rescued from it is then in the visitor's own hands.
    addBeside([{ name: "damaged.txt", text: read("rule-sets") ?? "" }]);
    tell("Some of your stored rules were damaged. The rest are here, and damaged.txt has all that was stored.");
  }
  if (unsaved.value.size === 0 && tryWrite("format", "2")) {
    OLD_KEYS.forEach((key) => tryWrite(key, undefined));
  }
}
