// The odds as a table.

import type { VNode } from "preact";

import type { OddsView } from "../../pkg/engine";
import { decimal, percent } from "../parts/words";

export interface Column {
  role: "other" | "own";
  name: string;
  odds: OddsView;
}

interface Row {
  label: string;
  pick: (odds: OddsView) => number | null | undefined;
  write: (value: number) => string;
  /** A word to stand in front of the figure. */
  note?: (odds: OddsView) => string | undefined;
}

/** Regret is a difference of two solutions, so less than this is rounding. */
const NEGLIGIBLE_REGRET = 1e-9;

function whole(value: number): string {
  return decimal(value, 0);
}

function rowsFor(all: OddsView[]): Row[] {
  const seats = Math.max(...all.map(({ win }) => win.length));
  const isMixed = all.some(({ strategies }) => new Set(strategies).size > 1);
  const wins = Array.from({ length: seats }, (_, seat): Row => {
    const note = ({ strategies }: OddsView): string | undefined => (isMixed ? strategies[seat] : undefined);
    return { label: `Seat ${seat + 1} wins`, pick: ({ win }) => win[seat], write: percent, note };
  });
  const percentiles = (all.find((odds) => odds.percentiles.length > 0)?.percentiles ?? []).map(
    ([share], place): Row => ({
      label: `${share}% end by round`,
      pick: (odds) => odds.percentiles[place]?.[1],
      write: whole,
    }),
  );
  const gap: Row = { label: "Gap, best to worst", pick: ({ gap }) => gap, write: percent };
  const rare: Row[] = [
    { label: "All lose", pick: ({ lose }) => lose, write: percent },
    { label: "Never ends", pick: ({ never }) => never, write: percent },
    {
      label: "Most left to gain",
      pick: ({ regret }) => ((regret ?? 0) > NEGLIGIBLE_REGRET ? regret : null),
      write: percent,
    },
  ];
  return [
    { label: "Mean rounds", pick: ({ meanRounds }) => meanRounds, write: decimal },
    { label: "Mean spins", pick: ({ meanSpins }) => meanSpins, write: decimal },
    { label: "Fewest rounds", pick: ({ fewestRounds }) => fewestRounds, write: whole },
    ...percentiles,
    ...wins,
    ...(seats > 1 ? [gap] : []),
    ...rare.filter(({ pick }) => all.some(pick)),
  ];
}

export function Figures({ columns }: { columns: Column[] }): VNode {
  const hasOther = columns.length > 1;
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
          {hasOther && (
            <th scope="col" class="change">
              Change
            </th>
          )}
        </tr>
      </thead>
      <tbody>
        {rowsFor(columns.map(({ odds }) => odds)).map((row) => (
          <FigureRow key={row.label} row={row} columns={columns} />
        ))}
      </tbody>
    </table>
  );
}

function FigureRow({ row, columns }: { row: Row; columns: Column[] }): VNode {
  const values = columns.map(({ odds }) => row.pick(odds) ?? undefined);
  const notes = columns.map(({ odds }) => row.note?.(odds));
  const [before, after] = values;
  return (
    <tr>
      <th scope="row">{row.label}</th>
      {values.map((value, index) => (
        <td key={index}>
          {notes[index] && <small class="quiet">{notes[index]} </small>}
          {value === undefined ? "–" : <data value={String(value)}>{row.write(value)}</data>}
        </td>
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
