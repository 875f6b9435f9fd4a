// Draws the dice of the last roll. The narration beside them says the same in words.

import type { VNode } from "preact";

import type { GameView } from "../../pkg/engine";

const MOST_DICE = 10;
const LONGEST_LABEL = 5;

/** Where the pips are, on a grid of three by three that is numbered from 0. */
const PIPS = new Map([
  ["1", [4]],
  ["2", [2, 6]],
  ["3", [2, 4, 6]],
  ["4", [0, 2, 6, 8]],
  ["5", [0, 2, 4, 6, 8]],
  ["6", [0, 2, 3, 5, 6, 8]],
  [".", [4]],
]);

export function Dice({ view: { lastSpin, wedges } }: { view: GameView }): VNode {
  const sides = wedges.length > 1 && lastSpin ? [lastSpin.face] : (lastSpin?.dice ?? []);
  return (
    <div class="dice" aria-hidden="true">
      {(sides.length > 0 ? sides : [""]).slice(0, MOST_DICE).map((side, index) => (
        <Die key={`${lastSpin?.number ?? 0} ${index}`} side={side} />
      ))}
    </div>
  );
}

function Die({ side }: { side: string }): VNode {
  const pips = PIPS.get(side);
  return (
    <svg class="die" viewBox="0 0 40 40">
      <rect x="1" y="1" width="38" height="38" rx="7" />
      {pips?.map((place) => (
        <circle key={place} cx={10 + 10 * (place % 3)} cy={10 + 10 * Math.floor(place / 3)} r="3.4" />
      ))}
      {!pips && (
        <text x="20" y="20" class={side.length > 2 ? "tight" : undefined}>
          {side.slice(0, LONGEST_LABEL)}
        </text>
      )}
    </svg>
  );
}
