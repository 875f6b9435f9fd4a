// The game on its table: the spinner or dice, the scores, and the way back through its log.

import type { ComponentChildren, VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { GameView, TextFile } from "../../pkg/engine";
import { workers } from "../engine";
import { Busy, JobFailure } from "../parts/status";
import { Sentence } from "../parts/words";
import { download, downloadZip } from "../store/download";
import { firstFreeName, isSameName } from "../store/file-names";
import { gameLog, step } from "../store/game";
import { attempt } from "../store/notice";
import { chosen } from "../store/workspace";
import { Dice } from "./dice";
import { Scores } from "./scores";
import { Spinner } from "./spinner";
import { Turn } from "./turn";
import { type Game, hasSpinner, MILLISECONDS_PER_WORD, pace, useGame } from "./use-game";

interface Props {
  startsRunning: boolean;
  onNewGame: () => void;
  /** More buttons. */
  children: ComponentChildren;
}

export function Board({ startsRunning, onNewGame, children }: Props): VNode {
  const game = useGame(startsRunning);
  const view = game.job.problem ? undefined : game.shown;
  // The form that was here may have been longer than a phone's screen.
  useLayoutEffect(() => scrollTo({ top: 0 }), []);
  return (
    <div class="board" aria-busy={!game.isReady}>
      <div class="heading">
        <h2>{view && view.round > 0 ? `Round ${view.round}` : "The game"}</h2>
        <div class="row">
          <button onClick={onNewGame}>New game</button>
          {children}
        </div>
      </div>
      <JobFailure job={game.job} />
      {view && (
        <>
          <div class="spin-and-turn">
            {hasSpinner(view) ? (
              <Spinner view={game.job.value ?? view} isLive={game.isRunning} />
            ) : (
              <Dice view={view} />
            )}
            <Turn game={game} view={view} onNewGame={onNewGame} />
          </div>
          <Scores view={view} />
          <section class="story" aria-label="The game so far">
            <Stepper game={game} view={view} />
            <Transcript view={view} />
            <div class="row">
              <Downloads />
              <Pace />
            </div>
          </section>
        </>
      )}
      <Busy worker={workers.play} />
    </div>
  );
}

function Stepper({ game, view }: { game: Game; view: GameView }): VNode {
  const at = Math.min(step.value ?? view.steps, view.steps);
  const go = (to: number): void => game.lookAt(to < view.steps ? Math.max(to, 0) : undefined);
  return (
    <div class="stepper">
      <button aria-label="Step back" data-repeats aria-disabled={at === 0} onClick={() => go(at - 1)}>
        ‹
      </button>
      <input
        type="range"
        aria-label="Step"
        min={0}
        max={view.steps}
        value={at}
        onInput={(event) => go(event.currentTarget.valueAsNumber)}
      />
      <button aria-label="Step on" data-repeats aria-disabled={at === view.steps} onClick={() => go(at + 1)}>
        ›
      </button>
      <span class="quiet small">
        Step {view.step} of {view.steps}
      </span>
    </div>
  );
}

function Transcript({ view }: { view: GameView }): VNode {
  const box = useRef<HTMLPreElement>(null);
  useLayoutEffect(() => box.current?.scrollTo({ top: box.current.scrollHeight }), [view]);
  return (
    <>
      <pre ref={box} tabIndex={0} role="group" aria-label="Transcript">
        {view.lines.join("")}
      </pre>
      {view.notes.map((note, index) => (
        <p key={index} class="quiet small">
          <Sentence text={note} />
        </p>
      ))}
    </>
  );
}

function Pace(): VNode {
  return (
    <label class="row">
      <span class="quiet small">Pace</span>
      <select value={pace.value} onChange={(event) => (pace.value = event.currentTarget.value as typeof pace.value)}>
        {Object.keys(MILLISECONDS_PER_WORD).map((name) => (
          <option key={name}>{name}</option>
        ))}
      </select>
    </label>
  );
}

function Downloads(): VNode {
  const save = (use: (files: Awaited<ReturnType<typeof gameFiles>>) => void): void =>
    attempt(async () => use(await gameFiles()));
  return (
    <>
      <button onClick={() => save(({ log }) => download(log))}>Download log</button>
      <button onClick={() => save(({ transcript }) => download(transcript))}>Download transcript</button>
      <button
        onClick={() => save(({ log, transcript, rules }) => downloadZip("game.zip", [log, transcript, ...rules]))}
      >
        Download all
      </button>
    </>
  );
}

/** All that the command needs to verify this game. */
async function gameFiles(): Promise<{ log: TextFile; transcript: TextFile; rules: TextFile[] }> {
  const { log, transcript } = await workers.quick.run("gameFiles", [chosen.value, gameLog.value]);
  const rules = (await workers.quick.run("filesUsed", [chosen.value])).files;
  const name = firstFreeName("game.yaml", (it) => !rules.some((file) => isSameName(file.name, it)));
  return { log: { name, text: log }, transcript: { name: name.replace(/yaml$/, "txt"), text: transcript }, rules };
}
