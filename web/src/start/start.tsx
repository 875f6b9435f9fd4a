// The Start view: what this page is, and the three jobs that it does.

import type { VNode } from "preact";

import { OpenButton } from "../parts/open-button";
import { Tree } from "../play/tree";
import { openFiles } from "../store/open-files";
import type { JobView } from "../store/view";

const JOBS: { view: JobView; title: string; needs: string }[] = [
  {
    view: "check",
    title: "Check my program’s output",
    needs: "Bring all that your program printed in one game, and see each mistake beside its line.",
  },
  {
    view: "rules",
    title: "Try a rule",
    needs: "Bring an idea: change a number or add a face, and see at once what it does to the odds.",
  },
  {
    view: "play",
    title: "Play",
    needs: "Bring your players’ names. Computers take the empty seats, and the page keeps the score.",
  },
];

export function Start(): VNode {
  return (
    <div class="start">
      <div class="welcome">
        <Tree onTree={7} inBasket={3} />
        <div>
          <h2>Hi Ho! Cherry-O, as a programming assignment sets it</h2>
          <p class="quiet">
            This page knows the game’s rules and every line that it prints. It knows Pig, craps, Chutes and Ladders and
            Left-Center-Right too. Nothing that you put here leaves your browser.
          </p>
        </div>
      </div>
      <ul class="jobs">
        {JOBS.map(({ view, title, needs }) => (
          <li key={view}>
            <a href={`#${view}`}>
              <h3>{title}</h3>
              <p>{needs}</p>
            </a>
          </li>
        ))}
      </ul>
      <p class="row quiet">
        <OpenButton onFiles={openFiles} multiple>
          Open a file
        </OpenButton>
        Or drop one anywhere: output, rules, a script or a log of spins.
      </p>
    </div>
  );
}
