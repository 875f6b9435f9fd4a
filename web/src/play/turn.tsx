// What has just happened, and what the players can do next.

import type { VNode } from "preact";
import { useEffect, useRef, useState } from "preact/hooks";

import type { GameView, Next } from "../../pkg/engine";
import { workers } from "../engine";
import { useJob } from "../engine/use-job";
import { JobFailure } from "../parts/status";
import { capitalised, percent } from "../parts/words";
import { gameLog } from "../store/game";
import { chosen } from "../store/workspace";
import { narrate, result } from "./narration";
import type { Game } from "./use-game";

interface Props {
  game: Game;
  view: GameView;
  onNewGame: () => void;
}

export function Turn(props: Props): VNode {
  const { game, view } = props;
  const { next, undoTo } = view;
  const { headline, details } = narrate(view);
  const isAtEnd = view.step === view.steps;
  const canUndo = isAtEnd && undoTo !== null && game.job.status === "done" && !game.isResting;
  const canPause = game.isRunning && next.kind !== "over" && !game.isResting;

  // A button that has been pressed may be gone. Someone at the keyboard carries on from the one in its place.
  const actions = useRef<HTMLDivElement>(null);
  useEffect(() => {
    if (game.isRunning && document.activeElement === document.body) {
      actions.current?.querySelector("button")?.focus({ preventScroll: true });
    }
  }, [view]);

  return (
    <>
      <div class="caption" role="status">
        {next.kind === "over" && <p class="ending">{result(view, next.rounds)}</p>}
        {headline && <p class="headline">{headline}</p>}
        {details.map((line, index) => (
          <p key={index}>{line}</p>
        ))}
      </div>
      <div class="turn">
        <div ref={actions}>
          {isAtEnd && next.kind === "question" ? (
            <Question key={view.step} question={next} game={game} />
          ) : (
            <MainButton {...props} />
          )}
        </div>
        <div class="row">
          <button aria-disabled={!canUndo} onClick={() => canUndo && game.rewind(undoTo, "Took back a move")}>
            Undo
          </button>
          <button aria-disabled={!canPause} onClick={() => canPause && game.pause()}>
            Pause
          </button>
        </div>
      </div>
    </>
  );
}

/** It is one button from turn to turn, so that it keeps the keyboard's focus. */
function MainButton(props: Props): VNode {
  const { label, press } = mainAction(props);
  const isOn = props.game.isReady && !props.game.isResting && press !== undefined;
  return (
    <button class="primary large" aria-disabled={!isOn} onClick={() => isOn && press()}>
      {label}
    </button>
  );
}

function mainAction({ game, view, onNewGame }: Props): { label: string; press?: () => void } {
  if (view.step < view.steps) {
    return { label: "Play on from here", press: () => game.rewind(view.inputs, "Dropped the rest of the game") };
  }
  switch (view.next.kind) {
    case "over":
      return { label: "Play again", press: onNewGame };
    case "spin":
      return { label: `${capitalised(view.spinWord)} for ${view.next.player}`, press: () => game.advance() };
    default: {
      const player = view.seats.find(({ isNext }) => isNext)?.name;
      return game.isRunning
        ? { label: player === undefined ? "Playing…" : `${player} is playing…` }
        : { label: "Continue", press: () => game.advance() };
    }
  }
}

function Question({ question, game }: { question: Extract<Next, { kind: "question" }>; game: Game }): VNode {
  const [wantsHint, setWantsHint] = useState(false);
  const isAsked = wantsHint && game.isReady;
  const isOn = game.isReady && !game.isResting;
  const hint = useJob(workers.play, "hint", isAsked ? [chosen.value, gameLog.value] : undefined);
  return (
    <div class="question" role="group" aria-labelledby="prompt">
      <p id="prompt">
        <strong>{question.player}:</strong> {question.prompt}
      </p>
      <div class="row options">
        {question.options.map((option, index) => (
          <button key={index} class="primary" aria-disabled={!isOn} onClick={() => isOn && game.advance(index)}>
            {option}
            {hint.value && <small>{percent(hint.value[index] ?? 0, 1)} to win</small>}
          </button>
        ))}
        <button aria-disabled={wantsHint || !isOn} onClick={() => isOn && setWantsHint(true)}>
          Hint
        </button>
      </div>
      <p class="quiet small" role="status">
        {hint.value && "From what has been shown, if people play their best and computers keep to their strategies."}
      </p>
      <JobFailure job={hint} />
    </div>
  );
}
