// Draws the spinner from the rules' faces, each as wide as its chance.

import type { VNode } from "preact";

import type { GameView, Wedge } from "../../pkg/engine";
import { percent } from "../parts/words";
import { SPIN_MILLISECONDS } from "./use-game";

const RADIUS = 100;
const LABEL_RADIUS = 72;
const COLOURS = 7;
const LAPS_PER_SPIN = 2;
/** A narrower wedge has no room for its name, and a longer name has no room in a wedge. */
const NARROWEST_NAMED = 0.025;
const LONGEST_NAME = 8;
/** On a wedge that is narrower than this, the name is smaller and runs outwards. */
const ROOMY = 0.1;

interface Placed extends Wedge {
  /** In laps, clockwise from the top. */
  start: number;
  middle: number;
}

function place(wedges: Wedge[]): Placed[] {
  let end = 0;
  return wedges.map((wedge) => {
    const start = end;
    end += wedge.share;
    return { ...wedge, start, middle: start + wedge.share / 2 };
  });
}

function point(laps: number, radius: number): { x: number; y: number } {
  const angle = 2 * Math.PI * laps;
  return { x: radius * Math.sin(angle), y: -radius * Math.cos(angle) };
}

/** It is two arcs, since one cannot make a whole circle. */
function outline({ start, middle, share }: Placed): string {
  const [from, via, to] = [start, middle, start + share]
    .map((laps) => point(laps, RADIUS))
    .map(({ x, y }) => `${x} ${y}`);
  const arc = `A ${RADIUS} ${RADIUS} 0 0 1`;
  return ["M 0 0 L", from, arc, via, arc, to, "Z"].join(" ");
}

/** The last wedge lies beside the first, and so must not have its colour. */
function colour(index: number, count: number): number {
  const matchesFirst = index > 0 && index === count - 1 && index % COLOURS === 0;
  return matchesFirst ? Math.floor(COLOURS / 2) : index % COLOURS;
}

export function Spinner({ view, isLive }: { view: GameView; isLive: boolean }): VNode {
  const wedges = place(view.wedges);
  const landed = wedges[view.lastSpin?.wedge ?? -1];
  const laps = LAPS_PER_SPIN * (view.lastSpin?.number ?? 0) + (landed?.middle ?? 0);
  const faces = wedges.map(({ name, share }) => `${name} ${percent(share, 0)}`).join(", ");
  return (
    <svg class="spinner" viewBox="-106 -106 212 212" role="img" aria-label={`Spinner: ${faces}`}>
      <circle class="rim" r={RADIUS + 4} />
      {wedges.map((wedge, index) => (
        <path key={index} d={outline(wedge)} fill={`var(--wedge-${colour(index, wedges.length)})`} />
      ))}
      {wedges.map((wedge, index) => wedge.share >= NARROWEST_NAMED && <Name key={index} wedge={wedge} />)}
      <g class="needle" style={{ rotate: `${laps}turn`, transitionDuration: `${isLive ? SPIN_MILLISECONDS : 0}ms` }}>
        <path d="M 0 -54 L 6 6 L 0 18 L -6 6 Z" />
      </g>
      <circle class="hub" r="3" />
    </svg>
  );
}

function Name({ wedge }: { wedge: Placed }): VNode {
  const name = wedge.name.length > LONGEST_NAME ? `${wedge.name.slice(0, LONGEST_NAME - 1)}…` : wedge.name;
  const { x, y } = point(wedge.middle, LABEL_RADIUS);
  if (wedge.share < ROOMY) {
    const upright = wedge.middle < 0.5 ? -90 : 90;
    return (
      <text x={x} y={y} class="tight" transform={`rotate(${360 * wedge.middle + upright} ${x} ${y})`}>
        {name}
      </text>
    );
  }
  return (
    <text x={x} y={y} class={Number.isInteger(Number(name)) ? "number" : undefined}>
      {name}
    </text>
  );
}
