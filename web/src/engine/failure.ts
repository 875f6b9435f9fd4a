// The ways in which a job can end without a result.

import type { Problem } from "../../pkg/engine";

export class Failure extends Error {
  constructor(readonly problem: Problem) {
    super(problem.cause);
  }

  static because(cause: string, advice: string): Failure {
    return new Failure({ cause, advice: [advice], remedy: null, spot: null });
  }
}

/** The visitor stopped the job, or it was no longer wanted. */
export class Stopped extends Error {}

export function problemOf(error: unknown): Problem {
  return error instanceof Failure ? error.problem : { cause: String(error), advice: [], remedy: null, spot: null };
}
