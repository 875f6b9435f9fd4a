// The odds as a table.

import type { VNode } from "preact";

import type { Odds } from "../../pkg/engine";
import { decimal, percent } from "../parts/words";

export interface Column {
  role: "parent" | "own";
  name: string;
  odds: Odds;
}

interface Row {
  label: string;
  pick: (odds: Odds) => number | null | undefined;
  write: (value: number) => string;
}

function rowsFor(all: Odds[]): Row[] {
  const seats = Math.max(...all.map(({ win }) => win.length));
  const wins = Array.from({ length: seats }, (_, seat): Row => {
    return { label: `Seat ${seat + 1} wins`, pick: ({ win }) => win[seat], write: percent };
  });
  const rare: Row[] = [
    { label: "All lose", pick: ({ lose }) => lose, write: percent },
    { label: "Never ends", pick: ({ never }) => never, write: percent },
  ];
  return [
    { label: "Mean rounds", pick: ({ meanRounds }) => meanRounds, write: decimal },
    { label: "Median rounds", pick: ({ medianRounds }) => medianRounds, write: (rounds) => decimal(rounds, 0) },
    ...wins,
    { label: "Best seat’s lead", pick: ({ gap }) => gap, write: percent },
    ...rare.filter(({ pick }) => all.some(pick)),
  ];
}

export function Figures({ columns }: { columns: Column[] }): VNode {
  const hasParent = columns.length > 1;
  return (
    <table class="figures">
      <thead>
        <tr>
          <td />
          {columns.map(({ role, name }) => (
            <th key={role} scope="col">
              <span class={`swatch ${role}`} />
              {name}
            </th>
          ))}
          {hasParent && (
            <th scope="col" class="change">
              Change
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rowsFor(columns.map(({ odds }) => odds)).map((row) => (
          <FigureRow key={row.label} row={row} values={columns.map(({ odds }) => row.pick(odds) ?? undefined)} />
        ))}
      </tbody>
    </table>
  );
}

function FigureRow({ row, values }: { row: Row; values: (number | undefined)[] }): VNode {
  const [before, after] = values;
  return (
    <tr>
      <th scope="row">{row.label}</th>
      {values.map((value, index) => (
        <td key={index}>{value === undefined ? "–" : <data value={String(value)}>{row.write(value)}</data>}</td>
      ))}
      {values.length > 1 && (
        <td class="change quiet">{before !== undefined && after !== undefined && change(row, after - before)}</td>
      )}
    </tr>
  );
}

function change({ write }: Row, difference: number): string {
  const size = write(Math.abs(difference));
  if (size === write(0)) {
    return "";
  }
  return (difference > 0 ? "+" : "−") + size;
}
