// The Play view: seating, and then the game.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import { readLog } from "../desk/files";
import { chosen } from "../desk/rule-sets";
import { gameLog, replaceGame, setGameLog } from "../desk/work";
import { DropZone, type Files, OpenButton } from "../parts/uploads";
import { Board } from "./board";
import { Seating } from "./seating";

export function Play(): VNode {
  // The rule set, if any, whose game the visitor is seating or has just started.
  const [seating, setSeating] = useState<string>();
  const [started, setStarted] = useState<string>();
  // Each game has a board of its own, with no move or spin left over from the last.
  const [gamesOpened, setGamesOpened] = useState(0);
  const { id } = chosen.value;

  const show = (startedUnder?: string): void => {
    setSeating(undefined);
    setStarted(startedUnder);
    setGamesOpened((count) => count + 1);
  };
  const openLog = async ([file]: Files): Promise<void> => {
    replaceGame(await readLog(file));
    show();
  };
  const start = (log: string): void => {
    setGameLog(log);
    show(id);
  };
  const openButton = <OpenButton onFiles={openLog}>Open log</OpenButton>;

  return (
    <DropZone onFiles={openLog}>
      {gameLog.value === "" || seating === id ? (
        <Seating key={id} onStart={start}>
          {openButton}
          {gameLog.value !== "" && (
            <button type="button" onClick={() => show()}>
              Back to the game
            </button>
          )}
        </Seating>
      ) : (
        <Board key={`${id} ${gamesOpened}`} startsRunning={started === id} onNewGame={() => setSeating(id)}>
          {openButton}
        </Board>
      )}
    </DropZone>
  );
}
