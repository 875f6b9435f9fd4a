// The game under the chosen rules. All that is kept of a game is its log, and each rule set has one.

import { batch, computed, signal } from "@preact/signals";

import { change, textAt } from "./texts";
import { chosenName } from "./workspace";

export const gameLog = computed(() => textAt(`game:${chosenName.value}`));

/** The step of the game that is on show, if the visitor has gone back from its end. */
export const step = signal<number | undefined>();

/** It grows each time that another game is put on the board, so that nothing is left over from the last. */
export const gameNumber = signal(0);

export function replaceGame(action: string, log: string): void {
  batch(() => {
    change(action, { [`game:${chosenName.value}`]: log });
    step.value = undefined;
    gameNumber.value += 1;
  });
}

chosenName.subscribe(() => {
  step.value = undefined;
});
