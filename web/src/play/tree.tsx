// Draws a tree and its basket. The numbers beside it say the same in words.

import type { VNode } from "preact";

/** A larger tree is drawn with this many cherries, each standing for several. */
const MOST_DRAWN = 100;
/** Seeds in a sunflower are this far round from one another, which spreads any number of them evenly. */
const GOLDEN_ANGLE = Math.PI * (3 - Math.sqrt(5));
const CROWN = { x: 48, y: 42, radius: 29 };
const BASKET = { x: 98, rim: 92, width: 32 };
const LARGEST_CHERRY = 4.2;

export function Tree({ onTree, inBasket }: { onTree: number; inBasket: number }): VNode {
  const total = Math.min(onTree + inBasket, MOST_DRAWN);
  const picked = Math.floor((inBasket * total) / (onTree + inBasket));
  const radius = Math.min(LARGEST_CHERRY, CROWN.radius / 2 / Math.sqrt(total));
  const cherries = Array.from({ length: total }, (_, index) => {
    const { x, y } = index < picked ? inPile(index, radius) : inCrown(total - 1 - index, total);
    return <circle key={index} class="cherry" r={radius} style={{ translate: `${x}px ${y}px` }} />;
  });
  return (
    <svg class="tree" viewBox="0 0 120 116" aria-hidden="true">
      <path class="trunk" d="M 43 70 h 10 q 0 28 5 40 h -20 q 5 -12 5 -40" />
      <g class="crown">
        <circle cx="48" cy="34" r="30" />
        <circle cx="31" cy="50" r="26" />
        <circle cx="65" cy="50" r="26" />
      </g>
      {cherries}
      <path class="basket" d="M 80 92 h 36 l -4 16 q -0.5 2 -3 2 h -22 q -2.5 0 -3 -2 Z" />
      <path class="ground" d="M 6 110.5 H 118" />
    </svg>
  );
}

function inCrown(index: number, total: number): { x: number; y: number } {
  const distance = CROWN.radius * Math.sqrt((index + 0.5) / total);
  const angle = index * GOLDEN_ANGLE;
  return { x: CROWN.x + 1.15 * distance * Math.cos(angle), y: CROWN.y + 0.95 * distance * Math.sin(angle) };
}

function inPile(index: number, radius: number): { x: number; y: number } {
  const size = 2 * radius;
  const perRow = Math.round(BASKET.width / size);
  const row = Math.floor(index / perRow);
  const place = (index % perRow) - (perRow - 1) / 2;
  return { x: BASKET.x + place * size, y: BASKET.rim - radius / 2 - row * size };
}
