// The engine, as the rest of the page sees it.

import { Lane } from "./lane";

/** Long work in one lane never holds up another. */
export const lanes = {
  quick: new Lane(),
  check: new Lane(),
  odds: new Lane(),
  parentOdds: new Lane(),
  play: new Lane(),
};

export const catalogue = await lanes.quick.run("catalogue", []);
