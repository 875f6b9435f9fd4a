// The lines in which a program's output and the log's replay differ.

import type { VNode } from "preact";

import type { DiffLine, Side } from "../../pkg/engine";

const SIGNS: Record<Side, string> = { both: "", transcript: "−", replay: "+" };

export function Diff({ stretches }: { stretches: DiffLine[][] }): VNode {
  return (
    <section aria-labelledby="diff-title">
      <div class="heading">
        <h2 id="diff-title">Against the replay</h2>
      </div>
      {stretches.length === 0 ? (
        <p class="quiet">Every line is the same.</p>
      ) : (
        <>
          <p class="quiet">− is yours, and + is the replay’s. Some messages may be in your own words.</p>
          <div class="diff" tabIndex={0} role="group" aria-label="Lines that differ">
            <table>
              {stretches.map((lines, index) => (
                <tbody key={index}>{lines.map(row)}</tbody>
              ))}
            </table>
          </div>
        </>
      )}
    </section>
  );
}

function row({ side, line, text }: DiffLine, index: number): VNode {
  return (
    <tr key={index} class={side}>
      <td>{line}</td>
      <td>{SIGNS[side]}</td>
      <td>{text}</td>
    </tr>
  );
}
