// Starts the page, or says why it cannot.

import "./style/base.css";
import "./style/editor.css";
import "./style/start.css";
import "./style/check.css";
import "./style/rules.css";
import "./style/play.css";

import { render } from "preact";

import { Failure } from "./engine/failure";

const root = document.getElementById("app") ?? document.body;

try {
  // The rest of the page can be loaded only once the engine has started.
  const { App } = await import("./app");
  root.replaceChildren();
  render(<App />, root);
} catch (error) {
  const advice = error instanceof Failure ? error.problem.advice.join("; ") : "reload it, or try a newer browser";
  const cause = error instanceof Error ? error.message : String(error);
  root.textContent = `The playground could not start (${cause}): ${advice}.`;
}
