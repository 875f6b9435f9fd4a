// Starts the page, or says why it cannot.

import "./style/base.css";
import "./style/editor.css";
import "./style/check.css";
import "./style/rules.css";
import "./style/play.css";

import { render } from "preact";

const root = document.getElementById("app") ?? document.body;

try {
  // The rest of the page can be loaded only once the engine has started.
  const { App } = await import("./app");
  root.replaceChildren();
  render(<App />, root);
} catch (error) {
  root.textContent = `The playground could not start (${String(error)}). Reload it, or try a newer browser.`;
}
