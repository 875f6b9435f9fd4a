// Each player's score, counters and partners, and the counters that they all share.

import type { VNode } from "preact";

import type { CounterView, GameView, SeatView } from "../../pkg/engine";
import { capitalised, listed } from "../parts/words";
import { Tree } from "./tree";

export function Scores({ view }: { view: GameView }): VNode {
  return (
    <div class="scores">
      <ol class="seats" aria-label="Players">
        {view.seats.map((seat, index) => (
          <SeatCard key={index} seat={seat} view={view} />
        ))}
      </ol>
      {view.counters.length > 0 && (
        <p class="counters" role="group" aria-label="Counters">
          {view.counters.map(counter)}
        </p>
      )}
    </div>
  );
}

function SeatCard({ seat, view }: { seat: SeatView; view: GameView }): VNode {
  const { name, score, target, partners, hasWon } = seat;
  return (
    <li class={hasWon ? "won" : undefined} aria-current={seat.isNext}>
      {view.hasTrees && <Tree onTree={Math.max((target ?? 0) - score, 0)} inBasket={score} />}
      <strong title={name}>{name}</strong>
      {view.hasTrees ? (
        <span class="quiet small">
          {hasWon ? "Won with " : ""}
          {score} of {target}
        </span>
      ) : (
        <Score seat={seat} word={view.scoreWord} />
      )}
      {seat.counters.map(counter)}
      {partners.length > 0 && <span class="quiet small">with {listed(partners)}</span>}
    </li>
  );
}

function Score({ seat: { score, target, hasWon }, word }: { seat: SeatView; word: string }): VNode {
  return (
    <>
      <span class="score">{score}</span>
      <span class="quiet small">
        {hasWon ? "Won" : capitalised(word === "basket" ? "score" : word)}
        {target !== null && !hasWon && `, goal ${target}`}
      </span>
      {target !== null && <meter aria-hidden="true" value={score} max={target} />}
    </>
  );
}

function counter({ name, value }: CounterView): VNode {
  return (
    <span key={name} class="counter">
      {capitalised(name.replaceAll("_", " "))} <b>{value}</b>
    </span>
  );
}
