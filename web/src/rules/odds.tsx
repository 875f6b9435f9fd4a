// The chosen rules' odds beside those of their parent, or of any other rules.

import { signal } from "@preact/signals";
import type { VNode } from "preact";

import type { OddsView, Outline, RuleSet, Seating } from "../../pkg/engine";
import { workers } from "../engine";
import { type Job, TYPING_PAUSE, useJob } from "../engine/use-job";
import { Busy, JobFailure } from "../parts/status";
import { counted, percent } from "../parts/words";
import { builtInNames, chosenName, ruleSet, rulesFileNames, rulesNamed } from "../store/workspace";
import { Charts } from "./charts";
import { type Column, Figures } from "./figures";

export interface Comparison {
  /** The other rules, if there are any, and then the chosen ones. */
  sets: RuleSet[];
  otherName: string | undefined;
  otherOutline: Job<Outline>;
  other: Job<OddsView>;
  own: Job<OddsView>;
}

const USUAL_SEATING: Seating = { seats: null, strategies: [] };
const NOTHING = "";

/** What the visitor has asked for. Until they do, it is the parent, and the seats that the rules have. */
const comparedWith = signal<string | undefined>();
const seating = signal(USUAL_SEATING);

chosenName.subscribe(() => {
  comparedWith.value = undefined;
  seating.value = USUAL_SEATING;
});

/** An outline holds only the files that its rules use, so neither side is worked out again for an edit to the other. */
export function useComparison(outline: Outline | undefined): Comparison {
  const otherName = outline && rulesNamed(comparedWith.value ?? outline.parent ?? NOTHING);
  const otherOutline = useJob(workers.quick, "outline", otherName ? [ruleSet(otherName)] : undefined, TYPING_PAUSE);
  const isOtherRead = !otherOutline.problem && otherOutline.value?.rules.name === otherName;
  const otherRules = isOtherRead ? otherOutline.value?.rules : undefined;
  return {
    sets: [otherRules, outline?.rules].filter((rules) => rules !== undefined),
    otherName,
    otherOutline,
    other: useJob(workers.otherOdds, "odds", otherRules && [otherRules, seating.value]),
    own: useJob(workers.odds, "odds", outline && [outline.rules, seating.value]),
  };
}

interface Props {
  outline: Outline;
  comparison: Comparison;
  /** Whether the outline is of the text as it now stands. */
  isCurrent: boolean;
}

export function OddsPanel({ outline, comparison, isCurrent }: Props): VNode {
  const { otherName, otherOutline, other, own } = comparison;
  const columns: Column[] = [];
  if (otherName && other.status === "done" && other.value) {
    columns.push({ role: "other", name: otherName, odds: other.value });
  }
  if (own.value) {
    columns.push({ role: "own", name: outline.rules.name, odds: own.value });
  }
  const isFresh = isCurrent && own.status === "done";
  return (
    <section class="odds" aria-labelledby="odds-title" aria-busy={!isCurrent || own.status === "working"}>
      <div class="heading">
        <h2 id="odds-title">The odds {isFresh && own.value && <small>{method(own.value)}</small>}</h2>
        <Busy worker={workers.odds.progress.value ? workers.odds : workers.otherOdds} />
      </div>
      {outline.description && <p class="quiet">{outline.description}</p>}
      <Controls outline={outline} otherName={otherName} />
      {own.status === "stopped" && <JobFailure job={own} />}
      <JobFailure job={otherOutline.problem ? otherOutline : other} />
      {own.value && !own.problem && (
        <div class={isFresh ? "results" : "results stale"}>
          <Figures columns={columns} />
          {columns.map((column) => (
            <Notes key={column.role} column={column} />
          ))}
          <Charts columns={columns} />
        </div>
      )}
    </section>
  );
}

function Controls({ outline, otherName }: { outline: Outline; otherName: string | undefined }): VNode {
  const counts = outline.seating.map((_, index) => index + 1).slice(outline.fewestSeats - 1);
  const seats = counts.find((count) => count === seating.value.seats) ?? outline.seats;
  const others = [...rulesFileNames.value, ...builtInNames].filter((name) => name !== outline.rules.name);
  const seatStrategy = (index: number, strategy: string): void => {
    const strategies = outline.seating.map((_, seat) => seating.value.strategies[seat] ?? null);
    seating.value = { ...seating.value, strategies: strategies.with(index, strategy) };
  };
  return (
    <div class="controls">
      <label>
        Compare with
        <select value={otherName ?? NOTHING} onChange={(event) => (comparedWith.value = event.currentTarget.value)}>
          <option value={NOTHING}>nothing</option>
          {others.map((name) => (
            <option key={name} value={name}>
              {name}
            </option>
          ))}
        </select>
      </label>
      <label>
        Players
        <select
          value={seats}
          onChange={(event) => (seating.value = { ...seating.value, seats: Number(event.currentTarget.value) })}
        >
          {counts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      {outline.strategies.length > 0 &&
        outline.seating.slice(0, seats).map(({ strategy }, index) => (
          <label key={index}>
            Seat {index + 1} plays
            <select
              value={outline.strategies.find((name) => name === seating.value.strategies[index]) ?? strategy}
              onChange={(event) => seatStrategy(index, event.currentTarget.value)}
            >
              {outline.strategies.map((name) => (
                <option key={name}>{name}</option>
              ))}
            </select>
          </label>
        ))}
    </div>
  );
}

function Notes({ column: { name, odds } }: { column: Column }): VNode {
  return (
    <>
      {odds.never > 0 && (
        <p class="remark note">
          A game of {name} may never end: the chance is {percent(odds.never)}. Lengths are of the games that do.
        </p>
      )}
      {odds.sample && (
        <p class="quiet small">
          {name} was sampled, because {odds.sample.why}. A seat’s chance may be out by {percent(odds.sample.margin)}.
        </p>
      )}
    </>
  );
}

function method({ sample }: OddsView): string {
  return sample ? `from ${counted(sample.games, "game", "games")}` : "exact";
}
