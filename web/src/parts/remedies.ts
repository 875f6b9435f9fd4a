// The page's own words for what to do about an error. The command words the same remedies with its options.

import type { Remedy } from "../../pkg/engine";

export function worded(remedy: Remedy): string {
  switch (remedy.kind) {
    case "useAsRules":
      return "open it under Rules";
    case "useAsLog":
      return "open it under Play";
    case "chooseOtherRules":
      return "choose other rules with Rule set, at the top of the page";
    case "supplyFile":
      return `under Rules, press Open to add \`${remedy.name}\`, or New to make it`;
    case "flattenParent":
      return "choose a parent, and copy “Every rule and script in force” into a file of its own";
    case "lookForDeadEnds":
      return "under Rules, press Look for faults";
    case "sayWhoPlays":
      return "look for a missing spin, or start the log with a line such as `players: [Ann, computer]`";
    case "seatPlayers":
      return `name them in the log, as \`players: [${remedy.players.join(", ")}]\``;
    case "changeNumberOfPlayers":
      return "list that many under `players` in the log";
    case "streamTranscript":
      return "try a shorter game";
    case "askForSampling":
      return "make the game shorter, or its script quicker";
  }
}
