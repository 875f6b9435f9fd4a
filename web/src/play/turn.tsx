// What has just happened, and what the players can do next.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { Next, Table } from "../../pkg/engine";
import { chosen } from "../desk/rule-sets";
import { gameLog } from "../desk/work";
import { lanes } from "../engine";
import { useJob } from "../engine/use-job";
import { Setback } from "../parts/status";
import { percent } from "../parts/words";
import type { Game } from "./use-game";

interface Props {
  game: Game;
  table: Table;
  onNewGame: () => void;
}

export function Turn(props: Props): VNode {
  const { game, table } = props;
  const { lastSpin, next, undoTo } = table;
  const isAtEnd = table.step === table.steps;
  const canUndo = isAtEnd && undoTo !== null && game.job.status === "done";

  // A button that has been pressed may be gone. Someone at the keyboard carries on from the one in its place.
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (game.isRunning && document.activeElement === document.body) {
      actions.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [table]);

  return (
    <div class="turn">
      <div class="caption" role="status">
        {lastSpin && (
          <p class="quiet">
            {lastSpin.player} spun <strong>{lastSpin.face}</strong>
          </p>
        )}
        {lastSpin?.lines.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
        {next.kind === "over" && <p class="ending">{next.lines.join(" ")}</p>}
      </div>
      <div ref={actions}>
        {isAtEnd && next.kind === "question" ? (
          <Question key={table.step} question={next} game={game} />
        ) : (
          <MainButton {...props} />
        )}
      </div>
      <div class="row">
        <button aria-disabled={!canUndo} onClick={() => canUndo && game.rewind(undoTo)}>
          Undo
        </button>
        {game.isRunning && next.kind !== "over" && <button onClick={() => game.run(false)}>Pause</button>}
      </div>
    </div>
  );
}

/** It is one button from turn to turn, so that it keeps the keyboard's focus. */
function MainButton(props: Props): VNode {
  const { label, press } = mainAction(props);
  const isOn = props.game.isReady && press !== undefined;
  return (
    <button class="primary large" aria-disabled={!isOn} onClick={() => isOn && press()}>
      {label}
    </button>
  );
}

function mainAction({ game, table, onNewGame }: Props): { label: string; press?: () => void } {
  if (table.step < table.steps) {
    return { label: "Play on from here", press: () => game.rewind(table.inputs) };
  }
  switch (table.next.kind) {
    case "over":
      return { label: "Play again", press: onNewGame };
    case "spin":
      return { label: `Spin for ${table.next.player}`, press: () => game.advance() };
    default: {
      const player = table.seats.find(({ isNext }) => isNext)?.name;
      return game.isRunning
        ? { label: player === undefined ? "Drawing…" : `${player} is playing…` }
        : { label: "Continue", press: () => game.advance() };
    }
  }
}

function Question({ question, game }: { question: Extract<Next, { kind: "question" }>; game: Game }): VNode {
  const [wantsHint, setWantsHint] = useState(false);
  const isAsked = wantsHint && game.isReady;
  const hint = useJob(lanes.play, "hint", isAsked ? [chosen.value.rules, gameLog.value] : undefined);
  return (
    <div class="question" role="group" aria-labelledby="prompt">
      <p id="prompt">
        <strong>{question.player}:</strong> {question.prompt}
      </p>
      <div class="row options">
        {question.options.map((option, index) => (
          <button key={index} class="primary" onClick={() => game.isReady && game.advance(index)}>
            {option}
            {hint.value && <small>{percent(hint.value[index] ?? 0, 1)} to win</small>}
          </button>
        ))}
        <button aria-disabled={wantsHint} onClick={() => setWantsHint(true)}>
          Hint
        </button>
      </div>
      <p class="quiet small" role="status">
        {hint.value && "From what has been shown, if people play their best and computers keep to their strategies."}
      </p>
      <Setback job={hint} />
    </div>
  );
}
