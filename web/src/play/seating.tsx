// Asks who is playing.

import type { ComponentChildren, VNode } from "preact";
import * as v from "valibot";

import type { Outline, SeatChoice } from "../../pkg/engine";
import { catalogue, workers } from "../engine";
import { useJob } from "../engine/use-job";
import { Busy, JobFailure } from "../parts/status";
import { attempt } from "../store/notice";
import { preference } from "../store/storage";
import { chosen, chosenName } from "../store/workspace";
import { Tree } from "./tree";

const SeatSchema = v.object({ isHuman: v.boolean(), name: v.string(), age: v.string(), strategy: v.string() });
type Seat = v.InferOutput<typeof SeatSchema>;

const COMPUTER: Seat = { isHuman: false, name: "", age: "", strategy: "" };

/** A family seats the same people game after game. */
const lastSeats = preference<Seat[]>("seats", v.array(SeatSchema), [{ ...COMPUTER, isHuman: true }]);
const lastCount = preference("seat-count", v.object({ rules: v.string(), count: v.number() }), { rules: "", count: 0 });

interface Props {
  onStart: (log: string) => void;
  /** More buttons. */
  children: ComponentChildren;
}

export function Seating(props: Props): VNode {
  const outline = useJob(workers.quick, "outline", [chosen.value]);
  return (
    <div class="seating">
      <div class="welcome">
        {outline.value?.hasTrees && <Tree onTree={7} inBasket={3} />}
        <div>
          <h2>Who is playing?</h2>
          <p class="quiet">{outline.value?.description}</p>
        </div>
      </div>
      <JobFailure job={outline} />
      {outline.value && !outline.problem && <Form outline={outline.value} {...props} />}
    </div>
  );
}

function Form({ outline, onStart, children }: Props & { outline: Outline }): VNode {
  const counts = outline.seating.map((_, index) => index + 1).slice(outline.fewestSeats - 1);
  const isRemembered = lastCount.value.rules === chosenName.value && counts.includes(lastCount.value.count);
  const count = isRemembered ? lastCount.value.count : outline.seats;
  const setCount = (count: number): void => {
    lastCount.value = { rules: chosenName.value, count };
  };
  const seats = outline.seating.slice(0, count).map((fixed, index) => {
    const last = lastSeats.value[index] ?? COMPUTER;
    return { ...last, isHuman: fixed.isHuman ?? last.isHuman };
  });

  const change = (index: number, seat: Seat): void => {
    const remembered = outline.seating.map((_, place) => lastSeats.value[place] ?? COMPUTER);
    lastSeats.value = remembered.with(index, seat);
  };
  const submit = (event: Event): void => {
    event.preventDefault();
    const players = seats.map((seat, index) => playerAt(seat, index, outline));
    attempt(async () => onStart(await workers.play.run("newGame", [chosen.value, players])));
  };
  return (
    <form class="stack" onSubmit={submit}>
      <label class="seat-row">
        <span>Players</span>
        <select value={count} onChange={(event) => setCount(Number(event.currentTarget.value))}>
          {counts.map((count) => (
            <option key={count}>{count}</option>
          ))}
        </select>
      </label>
      <div>
        {seats.map((seat, index) => (
          <SeatRow key={index} number={index + 1} seat={seat} outline={outline} onChange={(it) => change(index, it)} />
        ))}
      </div>
      <div class="row">
        <button class="primary">Start</button>
        {children}
        <Busy worker={workers.play} />
      </div>
    </form>
  );
}

function playerAt({ isHuman, name, age, strategy }: Seat, index: number, outline: Outline): SeatChoice {
  if (isHuman) {
    return {
      kind: "human",
      name: outline.seating[index]?.asksName ? name : null,
      age: outline.asksAge && age !== "" ? Number(age) : null,
    };
  }
  return { kind: "computer", strategy: outline.strategies.includes(strategy) ? strategy : null };
}

interface RowProps {
  number: number;
  seat: Seat;
  outline: Outline;
  onChange: (seat: Seat) => void;
}

function SeatRow({ number, seat, outline, onChange }: RowProps): VNode {
  const { strategies, asksAge } = outline;
  const fixed = outline.seating[number - 1];
  return (
    <div class="seat-row" role="group" aria-label={`Seat ${number}`}>
      <span>Seat {number}</span>
      <select
        aria-label="Kind"
        disabled={typeof fixed?.isHuman === "boolean"}
        value={seat.isHuman ? "Person" : "Computer"}
        onChange={(event) => onChange({ ...seat, isHuman: event.currentTarget.value === "Person" })}
      >
        <option>Person</option>
        <option>Computer</option>
      </select>
      {seat.isHuman && fixed?.asksName && (
        <input
          aria-label="Name"
          placeholder="Name"
          required
          value={seat.name}
          onInput={(event) => onChange({ ...seat, name: event.currentTarget.value })}
        />
      )}
      {seat.isHuman && asksAge && (
        <input
          aria-label="Age"
          placeholder="Age"
          type="number"
          min={0}
          max={catalogue.limits.age}
          value={seat.age}
          onInput={(event) => onChange({ ...seat, age: event.currentTarget.value })}
        />
      )}
      {!seat.isHuman && strategies.length > 0 && (
        <select
          aria-label="Strategy"
          value={strategies.includes(seat.strategy) ? seat.strategy : fixed?.strategy}
          onChange={(event) => onChange({ ...seat, strategy: event.currentTarget.value })}
        >
          {strategies.map((name) => (
            <option key={name} value={name}>
              plays {name}
            </option>
          ))}
        </select>
      )}
    </div>
  );
}
