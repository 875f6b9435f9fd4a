// A rule set's odds beside its parent's.

import type { VNode } from "preact";

import type { Odds, Outline, RuleSet } from "../../pkg/engine";
import { lanes } from "../engine";
import { type Job, TYPING_PAUSE, useJob } from "../engine/use-job";
import { Busy, Setback } from "../parts/status";
import { counted, percent } from "../parts/words";
import { Charts } from "./charts";
import { type Column, Figures } from "./figures";

export interface Comparison {
  name: string;
  outline: Job<Outline>;
  own: Job<Odds>;
  parent: Job<Odds>;
}

export function useComparison(rules: RuleSet, outline: Job<Outline>): Comparison {
  const own = useJob(lanes.odds, "odds", [rules], TYPING_PAUSE);

  // Without the child's text in them, the parent's arguments stay the same while that is edited.
  const name = outline.value?.parent;
  const files = rules.files.filter((file) => file.name !== rules.name);
  const parent = useJob(lanes.parentOdds, "odds", name ? [{ name, files }] : undefined, TYPING_PAUSE);
  return { name: rules.name, outline, own, parent };
}

export function OddsPanel({ comparison }: { comparison: Comparison }): VNode {
  const { name, outline, own, parent } = comparison;
  const columns: Column[] = [];
  if (outline.value?.parent && parent.status === "done" && parent.value) {
    columns.push({ role: "parent", name: outline.value.parent, odds: parent.value });
  }
  if (own.value) {
    columns.push({ role: "own", name, odds: own.value });
  }
  const isCurrent = own.status === "done";
  return (
    <section class="odds" aria-labelledby="odds-title" aria-busy={own.status === "working"}>
      <div class="heading">
        <h2 id="odds-title">The odds {isCurrent && own.value && <small>{method(own.value)}</small>}</h2>
        <Busy lane={lanes.odds.progress.value ? lanes.odds : lanes.parentOdds} />
      </div>
      {!outline.problem && <Setback job={own} />}
      {isCurrent && <Setback job={parent} />}
      {outline.value?.description && <p class="quiet">{outline.value.description}</p>}
      {own.value && (
        <div class={isCurrent ? "results" : "results stale"}>
          <Figures columns={columns} />
          <Charts columns={columns} />
          {columns.map(
            (column) =>
              column.odds.sample && (
                <p key={column.role} class="quiet small">
                  {column.name} was sampled, because {column.odds.sample.why}. A seat’s chance may be out by{" "}
                  {percent(column.odds.sample.margin)}.
                </p>
              ),
          )}
        </div>
      )}
    </section>
  );
}

function method({ sample }: Odds): string {
  return sample ? `from ${counted(sample.games, "game", "games")}` : "exact";
}
