// The Play view: seating, and then the game.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { OpenButton } from "../parts/open-button";
import { gameLog, gameNumber, replaceGame } from "../store/game";
import { openGame, readText } from "../store/open-files";
import { chosenName } from "../store/workspace";
import { Board } from "./board";
import { Seating } from "./seating";

export function Play(): VNode {
  const gameKey = (): string => `${chosenName.value} ${gameNumber.value}`;
  // The game, if any, that the visitor is seating another in place of, and the one that they have just started.
  const [leaving, setLeaving] = useState<string>();
  const [started, setStarted] = useState<string>();
  const key = gameKey();

  const start = (log: string): void => {
    replaceGame("Started a new game", log);
    setStarted(gameKey());
  };
  const openButton = <OpenButton onFiles={async (files) => openGame(await readText(files))}>Open log</OpenButton>;

  if (gameLog.value !== "" && leaving !== key) {
    const seatAgain = (): void => {
      setStarted(undefined);
      setLeaving(key);
    };
    return (
      <Board key={key} startsRunning={started === key} onNewGame={seatAgain}>
        {openButton}
      </Board>
    );
  }
  return (
    <Seating key={chosenName.value} onStart={start}>
      {openButton}
      {gameLog.value !== "" && (
        <button type="button" onClick={() => setLeaving(undefined)}>
          Back to the game
        </button>
      )}
    </Seating>
  );
}
