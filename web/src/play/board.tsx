// The game on its table: the spinner, the trees, and the way back through its log.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { SeatView, Table } from "../../pkg/engine";
import { download } from "../desk/files";
import { attempt } from "../desk/notice";
import { chosen } from "../desk/rule-sets";
import { gameLog, step } from "../desk/work";
import { lanes } from "../engine";
import { Busy, Setback } from "../parts/status";
import { Sentence } from "../parts/words";
import { Spinner } from "./spinner";
import { Tree } from "./tree";
import { Turn } from "./turn";
import { type Game, useGame } from "./use-game";

interface Props {
  startsRunning: boolean;
  onNewGame: () => void;
  /** More buttons. */
  children: ComponentChildren;
}

export function Board({ startsRunning, onNewGame, children }: Props): VNode {
  const game = useGame(startsRunning);
  const table = game.job.problem ? undefined : game.shown;
  return (
    <div class="board" aria-busy={!game.isReady}>
      <div class="heading">
        <h2>{table && table.round > 0 ? `Round ${table.round}` : "The game"}</h2>
        <div class="row">
          <button onClick={onNewGame}>New game</button>
          {children}
        </div>
      </div>
      <Setback job={game.job} />
      {table && (
        <>
          <div class="wheel-and-turn">
            <Spinner table={game.job.value ?? table} isLive={game.isRunning} />
            <Turn game={game} table={table} onNewGame={onNewGame} />
          </div>
          <ol class="seats" aria-label="Players">
            {table.seats.map((seat, index) => (
              <SeatCard key={index} seat={seat} />
            ))}
          </ol>
          <section class="story" aria-label="The game so far">
            <Stepper game={game} table={table} />
            <Transcript table={table} />
            <Downloads />
          </section>
        </>
      )}
      <Busy lane={lanes.play} />
    </div>
  );
}

function SeatCard({ seat }: { seat: SeatView }): VNode {
  return (
    <li class={seat.hasWon ? "won" : undefined} aria-current={seat.isNext}>
      <Tree onTree={seat.tree} inBasket={seat.basket} />
      <strong>{seat.name}</strong>
      <span class="quiet small">
        {seat.hasWon ? "Won with " : ""}
        {seat.basket} of {seat.basket + seat.tree}
      </span>
    </li>
  );
}

function Stepper({ game, table }: { game: Game; table: Table }): VNode {
  const at = Math.min(step.value ?? table.steps, table.steps);
  const go = (to: number): void => game.lookAt(to < table.steps ? Math.max(to, 0) : undefined);
  return (
    <div class="stepper">
      <button aria-label="Step back" aria-disabled={at === 0} onClick={() => go(at - 1)}>
        ‹
      </button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={table.steps}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <button aria-label="Step on" aria-disabled={at === table.steps} onClick={() => go(at + 1)}>
        ›
      </button>
      <span class="quiet small">
        Step {table.step} of {table.steps}
      </span>
    </div>
  );
}

function Transcript({ table }: { table: Table }): VNode {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => box.current?.scrollTo({ top: box.current.scrollHeight }), [table]);
  return (
    <>
      <pre ref={box} tabIndex={0} role="group" aria-label="Transcript">
        {table.lines.join("")}
      </pre>
      {table.notes.map((note, index) => (
        <p key={index} class="quiet small">
          <Sentence text={note} />
        </p>
      ))}
    </>
  );
}

function Downloads(): VNode {
  const { rules } = chosen.value;
  const save = (part: "log" | "transcript", name: string): void =>
    attempt(async () => {
      const record = await lanes.quick.run("record", [rules, gameLog.value]);
      download({ name, text: record[part] });
    });
  return (
    <div class="row">
      <button onClick={() => save("log", "game.yaml")}>Download log</button>
      <button onClick={() => save("transcript", "game.txt")}>Download transcript</button>
      {rules.files.map((file) => (
        <button key={file.name} onClick={() => download(file)}>
          Download {file.name}
        </button>
      ))}
    </div>
  );
}
