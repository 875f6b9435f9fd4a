// The engine, as the rest of the page sees it.

import { WorkerClient } from "./worker-client";

/** Long work in one of these never holds up another. Each starts its worker when it is first given a job. */
export const workers = {
  quick: new WorkerClient(),
  check: new WorkerClient(),
  odds: new WorkerClient(),
  otherOdds: new WorkerClient(),
  play: new WorkerClient(),
};

export const catalogue = await workers.quick.run("catalogue", []);
