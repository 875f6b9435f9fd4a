// A game in progress: how it stands, the moves that change its log, and the pace at which computers play.

import { useEffect, useRef, useState } from "preact/hooks";
import * as v from "valibot";

import type { GameView } from "../../pkg/engine";
import { workers } from "../engine";
import { type Job, useJob } from "../engine/use-job";
import { gameLog, step } from "../store/game";
import { attempt } from "../store/notice";
import { preference } from "../store/storage";
import { change, extend } from "../store/texts";
import { chosen } from "../store/workspace";
import { newWords } from "./narration";

export const SPIN_MILLISECONDS = 700;
/** After a press, the buttons rest for longer than the gap in a double tap. */
const REST_MILLISECONDS = 400;

/** How long a computer waits for each word about the last spin. People read aloud at about three words a second. */
export const MILLISECONDS_PER_WORD = { "Read aloud": 350, Quick: 60 };
export const pace = preference("pace", v.picklist(["Read aloud", "Quick"]), "Read aloud");

export interface Game {
  job: Job<GameView>;
  /** The game as it stood when the needle last came to rest. */
  shown: GameView | undefined;
  /** Whether what is on show is the game as it stands, so that a move can be made in it. */
  isReady: boolean;
  /** Whether a button was pressed a moment ago. */
  isResting: boolean;
  /** Whether computers take their turns. Looking back pauses them. */
  isRunning: boolean;
  pause: () => void;
  advance: (answer?: number) => void;
  /** Keeps only so many inputs. `action` is what the history calls that. */
  rewind: (inputs: number, action: string) => void;
  lookAt: (at: number | undefined) => void;
}

export function useGame(startsRunning: boolean): Game {
  const rules = chosen.value;
  const key = `game:${rules.name}` as const;
  const log = gameLog.value;
  const job = useJob(workers.play, "gameView", [rules, log, step.value]);
  const [isRunning, setRunning] = useState(startsRunning);
  const [isResting, rest] = useRest();
  const shown = useAfterSpin(job.value, isRunning);
  const isReady = job.status === "done" && shown === job.value;

  // Only the latest move counts, so Undo beats a computer's turn.
  const lastMove = useRef<AbortController>(null);
  const cancelMove = (): void => lastMove.current?.abort();
  useEffect(() => cancelMove, []);

  const move = (makeLog: (unwanted: AbortSignal) => Promise<string>, keep: (after: string) => void): void => {
    cancelMove();
    const { signal } = (lastMove.current = new AbortController());
    attempt(async () => {
      try {
        const after = await makeLog(signal);
        // The history or another tab may have put another game here meanwhile.
        if (!signal.aborted && gameLog.value === log) {
          step.value = undefined;
          keep(after);
        }
      } catch (error) {
        setRunning(false);
        throw error;
      }
    });
  };
  const takeStep = (answer?: number): void => {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    move(
      (unwanted) => workers.play.run("advance", [rules, log, answer, seed], unwanted),
      (after) => extend(key, after),
    );
  };
  useComputers(isReady && isRunning ? shown : undefined, takeStep);

  return {
    job,
    shown,
    isReady,
    isResting,
    isRunning,
    pause: () => {
      rest();
      setRunning(false);
    },
    advance: (answer) => {
      rest();
      setRunning(true);
      takeStep(answer);
    },
    rewind: (inputs, action) => {
      rest();
      setRunning(false);
      move(
        (unwanted) => workers.play.run("rewind", [rules, log, inputs], unwanted),
        (after) => change(action, { [key]: after }),
      );
    },
    lookAt: (at) => {
      cancelMove();
      setRunning(false);
      step.value = at;
    },
  };
}

/** Takes a computer's step once there has been time to read of the last one. */
function useComputers(view: GameView | undefined, takeStep: () => void): void {
  const lastRead = useRef<GameView>(undefined);
  useEffect(() => {
    if (!view) {
      return;
    }
    const wait = newWords(lastRead.current, view) * MILLISECONDS_PER_WORD[pace.value];
    lastRead.current = view;
    if (view.next.kind === "automatic") {
      const timer = setTimeout(() => takeStep(), wait);
      return () => clearTimeout(timer);
    }
  }, [view]);
}

function useRest(): [boolean, () => void] {
  const [isResting, setResting] = useState(false);
  useEffect(() => {
    const timer = setTimeout(() => setResting(false), REST_MILLISECONDS);
    return () => clearTimeout(timer);
  }, [isResting]);
  return [isResting, () => setResting(true)];
}

/** Holds a view back until the needle has stopped, so that the cherries do not give the spin away. */
function useAfterSpin(view: GameView | undefined, isRunning: boolean): GameView | undefined {
  const [settled, setSettled] = useState(view);
  const hasSpun = settled && view?.lastSpin?.number !== settled.lastSpin?.number;
  const isSpinning = isRunning && hasSpun && view && hasSpinner(view) && wantsMotion();
  useEffect(() => {
    const timer = setTimeout(() => setSettled(view), isSpinning ? SPIN_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [view]);
  return isSpinning ? settled : view;
}

/** Any other game is shown with dice. */
export function hasSpinner(view: GameView): boolean {
  return view.spinWord === "spin";
}

function wantsMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
