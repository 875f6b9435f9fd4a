// A game in progress: its table, the moves that change its log, and the pace at which computers play.

import { useEffect, useRef, useState } from "preact/hooks";

import type { Table } from "../../pkg/engine";
import { attempt } from "../desk/notice";
import { chosen } from "../desk/rule-sets";
import { gameLog, setGameLog, step } from "../desk/work";
import { lanes } from "../engine";
import { type Job, useJob } from "../engine/use-job";

export const SPIN_MILLISECONDS = 700;
/** Time to read of one spin before a computer takes the next. */
const READING_MILLISECONDS = 900;

export interface Game {
  job: Job<Table>;
  /** The table as it stood when the needle last came to rest. */
  shown: Table | undefined;
  /** Whether what is on show is the game as it stands, so that a move can be made in it. */
  isReady: boolean;
  /** Whether computers take their turns. Looking back pauses them. */
  isRunning: boolean;
  run: (isRunning: boolean) => void;
  advance: (answer?: number) => void;
  rewind: (to: number) => void;
  lookAt: (at: number | undefined) => void;
}

export function useGame(startsRunning: boolean): Game {
  const { rules } = chosen.value;
  const log = gameLog.value;
  const job = useJob(lanes.play, "table", [rules, log, step.value]);
  const [isRunning, run] = useState(startsRunning);
  const shown = useRested(job.value, isRunning);
  const isReady = job.status === "done" && shown === job.value;

  // Only the latest move counts, so a double click is one spin, and Undo beats a computer's turn.
  const lastMove = useRef<AbortController>(null);
  const cancelMove = (): void => lastMove.current?.abort();
  useEffect(() => cancelMove, []);

  const move = (makeLog: (unwanted: AbortSignal) => Promise<string>): void => {
    cancelMove();
    const { signal } = (lastMove.current = new AbortController());
    attempt(async () => {
      try {
        const after = await makeLog(signal);
        if (!signal.aborted) {
          setGameLog(after);
        }
      } catch (error) {
        run(false);
        throw error;
      }
    });
  };
  const advance = (answer?: number): void => {
    const [seed = 0] = crypto.getRandomValues(new Uint32Array(1));
    run(true);
    move((unwanted) => lanes.play.run("advance", [rules, log, answer, seed], unwanted));
  };
  const rewind = (to: number): void => {
    run(false);
    move((unwanted) => lanes.play.run("rewind", [rules, log, to], unwanted));
  };
  const lookAt = (at: number | undefined): void => {
    cancelMove();
    run(false);
    step.value = at;
  };

  const next = isReady && isRunning ? shown?.next.kind : undefined;
  useEffect(() => {
    if (next === "computerSpin" || next === "automatic") {
      const timer = setTimeout(() => advance(), next === "computerSpin" ? READING_MILLISECONDS : 0);
      return () => clearTimeout(timer);
    }
  }, [next, shown]);

  return { job, shown, isReady, isRunning, run, advance, rewind, lookAt };
}

/** Holds a table back until the needle has stopped, so that the cherries do not give the spin away. */
function useRested(table: Table | undefined, isRunning: boolean): Table | undefined {
  const [rested, setRested] = useState(table);
  const isSpinning = isRunning && rested && table?.lastSpin?.number !== rested.lastSpin?.number && wantsMotion();
  useEffect(() => {
    const timer = setTimeout(() => setRested(table), isSpinning ? SPIN_MILLISECONDS : 0);
    return () => clearTimeout(timer);
  }, [table]);
  return isSpinning ? rested : table;
}

function wantsMotion(): boolean {
  return !matchMedia("(prefers-reduced-motion: reduce)").matches;
}
