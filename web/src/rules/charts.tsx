// The odds as charts. The table beside them has the same figures in words.

import * as Plot from "@observablehq/plot";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { Column } from "./figures";

const HEIGHT = 190;
const MOST_TICKS = 5;
const ROUND_TICKS = 4;
const LONG_NUMBER = 10_000;
const SHARED: Plot.PlotOptions = {
  height: HEIGHT,
  marginLeft: 44,
  marginTop: 12,
  marginBottom: 38,
  style: { fontFamily: "inherit", fontSize: "12px" },
  color: { domain: ["other", "own"], range: ["var(--other)", "var(--cherry)"] },
  y: { label: null, grid: true, ticks: MOST_TICKS, tickSize: 0, tickFormat: ".2~p", zero: true, nice: true },
};

export function Charts({ columns }: { columns: Column[] }): VNode {
  return (
    <div class="charts">
      <Chart title="How long does a game last?" columns={columns} optionsFor={lengths} />
      <Chart title="Who wins?" columns={columns} optionsFor={wins} />
    </div>
  );
}

function lengths(columns: Column[]): Plot.PlotOptions {
  const points = columns.flatMap(({ role, odds }) => odds.lengths.map((length) => ({ role, ...length })));
  const curve = { x: "rounds", y: "chance", z: "role", curve: "monotone-x" } as const;
  return {
    x: { label: "Rounds", labelAnchor: "center", labelArrow: false, ticks: ROUND_TICKS, tickFormat: brief, zero: true },
    marks: [
      Plot.areaY(points, { ...curve, y1: 0, y2: "chance", fill: "role", fillOpacity: 0.14 }),
      // A game of only one length is a point, which a line would not show.
      Plot.dot(points, { ...curve, fill: "role", r: 1.5 }),
      Plot.line(points, { ...curve, stroke: "role", strokeWidth: 2 }),
      Plot.ruleY([0]),
    ],
  };
}

function brief(rounds: number): string {
  return rounds < LONG_NUMBER ? String(rounds) : rounds.toExponential().replace("e+", "e");
}

function wins(columns: Column[]): Plot.PlotOptions {
  const bars = columns.flatMap(({ role, odds }) => odds.win.map((chance, seat) => ({ role, seat: seat + 1, chance })));
  return {
    fx: { label: "Seat", axis: "bottom", padding: 0.25 },
    x: { axis: null, domain: columns.map(({ role }) => role) },
    marks: [Plot.barY(bars, { fx: "seat", x: "role", y: "chance", fill: "role", ry2: 2 })],
  };
}

interface Props {
  title: string;
  columns: Column[];
  optionsFor: (columns: Column[]) => Plot.PlotOptions;
}

/** It is drawn again only for new odds, and not at every keystroke or report of progress. */
function Chart({ title, columns, optionsFor }: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  useLayoutEffect(() => {
    const target = box.current;
    if (!target) {
      return;
    }
    // An observer is also called when it starts.
    const observer = new ResizeObserver(() => {
      const chart = Plot.plot({ ...SHARED, ...optionsFor(columns), width: target.clientWidth });
      chart.setAttribute("aria-hidden", "true");
      target.replaceChildren(chart);
    });
    observer.observe(target);
    return () => observer.disconnect();
  }, [columns[0]?.odds, columns[1]?.odds]);
  return (
    <div>
      <h3>{title}</h3>
      <div ref={box} role="img" aria-label={`Chart: ${title}`} style={{ height: `${HEIGHT}px` }} />
    </div>
  );
}
