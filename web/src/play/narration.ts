// Tells a game in the page's own words, for people who are not reading its transcript.

import type { GameView, ScoreChange } from "../../pkg/engine";
import { counted, listed } from "../parts/words";

/** The past tense of the usual words for a spin. */
const PAST = new Map([
  ["spin", "spun"],
  ["roll", "rolled"],
  ["draw", "drew"],
  ["toss", "tossed"],
  ["flip", "flipped"],
  ["throw", "threw"],
]);

export interface Narration {
  /** Such as "Bettie spun 3". */
  headline: string | undefined;
  /** The game's own lines for it, and then what it did to the scores. */
  details: string[];
}

export function narrate({ lastSpin, spinWord, wedges }: GameView): Narration {
  if (!lastSpin) {
    return { headline: undefined, details: [] };
  }
  const { player, face, dice, lines, changes } = lastSpin;
  // Where the spinner has one face, it is the dice that count.
  const outcome = wedges.length === 1 && face === spinWord ? listed(dice) : face;
  const verb = PAST.get(spinWord);
  const headline = verb ? `${player} ${verb} ${outcome}` : `${player}’s ${spinWord}: ${outcome}`;
  const details = [...lines, ...changes.map(toldChange)];
  if (details.length === 0 && !lastSpin.isUnfinished) {
    details.push("No change.");
  }
  return { headline: headline.trim(), details };
}

function toldChange({ player, before, after }: ScoreChange): string {
  return `${player} goes ${after > before ? "up" : "down"} from ${before} to ${after}.`;
}

/** Such as "Bettie won in 14 rounds". */
export function result({ seats }: GameView, rounds: number): string {
  const winners = seats.filter(({ hasWon }) => hasWon).map(({ name }) => name);
  const length = counted(rounds, "round", "rounds");
  if (winners.length === 0) {
    return seats.length === 1 ? `The game ended after ${length}` : `Everyone lost, after ${length}`;
  }
  const isEveryone = winners.length === seats.length && seats.length > 1;
  return `${isEveryone ? "Everyone" : listed(winners)} won in ${length}`;
}

/** How many words are there to be read in `now` that were not in `before`. */
export function newWords(before: GameView | undefined, now: GameView): number {
  const words = (view: GameView): number => {
    const { headline, details } = narrate(view);
    return headline === undefined ? 0 : [headline, ...details].join(" ").split(/\s+/).length;
  };
  const isSameSpin = before && before.lastSpin?.number === now.lastSpin?.number;
  return isSameSpin ? Math.max(words(now) - words(before), 0) : words(now);
}
