// A tab for each of the visitor's files, and the buttons that make, rename, remove and download them.

import type { VNode } from "preact";
import { useState } from "preact/hooks";

import type { Problem } from "../../pkg/engine";
import { workers } from "../engine";
import { problemOf } from "../engine/failure";
import { Dialog } from "../parts/dialog";
import { OpenButton } from "../parts/open-button";
import { ProblemCard } from "../parts/status";
import { download, downloadZip } from "../store/download";
import { isRulesFile, isSameName } from "../store/file-names";
import { attempt } from "../store/notice";
import { openFiles } from "../store/open-files";
import { chosenName, create, files, freeName, openFile, remove, rename, ruleSet, show } from "../store/workspace";

const NEW_SCRIPT = `// A face with \`effect: gift\` runs \`on_gift\`, in which \`this\` is the player who spun.
// A computer that plays \`wise\` answers with \`strategy_wise(question, options)\`.
`;

/** `faulty` names the file that has an error. */
export function FileBar({ faulty }: { faulty: string | undefined }): VNode {
  const open = openFile.value;
  const all = open.isDraft ? [...files.value, open] : files.value;
  const [asking, ask] = useState<"new" | "rename">();
  const close = (): void => ask(undefined);

  const make = (name: string): void => create(name, isRulesFile(name) ? `extends: ${chosenName.value}\n` : NEW_SCRIPT);
  const renameOpenFile = (name: string): void => (open.isDraft ? create(name, open.text) : rename(open.name, name));
  return (
    <>
      <div class="tabs" role="group" aria-label="Files">
        {all.map(({ name }) => (
          <button
            key={name}
            class={isSameName(name, faulty ?? "") ? "faulty" : undefined}
            aria-pressed={name === open.name}
            onClick={() => name !== open.name && show(name)}
          >
            {name}
          </button>
        ))}
      </div>
      <div class="row file-actions">
        <button onClick={() => ask("new")}>New</button>
        <OpenButton onFiles={openFiles} multiple>
          Open
        </OpenButton>
        <button onClick={() => ask("rename")}>Rename</button>
        <button disabled={open.isDraft} onClick={() => remove(open.name)}>
          Remove
        </button>
        <button onClick={() => attempt(downloadOpenFile)}>Download</button>
        <button onClick={() => downloadZip("cherryo-rules.zip", all)}>Download all</button>
      </div>
      {asking === "new" && <NameDialog title="New file" first={freeName("house.yaml")} onName={make} onClose={close} />}
      {asking === "rename" && (
        <NameDialog title={`Rename ${open.name}`} first={open.name} onName={renameOpenFile} onClose={close} />
      )}
    </>
  );
}

/** A rules file that needs others comes in a zip with them. */
async function downloadOpenFile(): Promise<void> {
  const file = openFile.value;
  const needed = isRulesFile(file.name) ? (await workers.quick.run("filesUsed", [ruleSet(file.name)])).files : [];
  if (needed.length > 1) {
    downloadZip(file.name.replace(/\w+$/, "zip"), needed);
  } else {
    download(file);
  }
}

interface NameProps {
  title: string;
  first: string;
  /** It throws a `Failure` for a name that will not do. */
  onName: (name: string) => void;
  onClose: () => void;
}

function NameDialog({ title, first, onName, onClose }: NameProps): VNode {
  const [name, setName] = useState(first);
  const [problem, setProblem] = useState<Problem>();
  const submit = (event: Event): void => {
    event.preventDefault();
    try {
      onName(name.trim());
      onClose();
    } catch (error) {
      setProblem(problemOf(error));
    }
  };
  return (
    <Dialog title={title} onClose={onClose}>
      <form class="stack" onSubmit={submit}>
        <label>
          File name <span class="quiet small">ending in .yaml for rules, or .rhai for a script</span>
          <input
            value={name}
            onInput={(event) => setName(event.currentTarget.value)}
            onFocus={(event) => event.currentTarget.select()}
          />
        </label>
        {problem && <ProblemCard problem={problem} />}
        <div class="row">
          <button class="primary">OK</button>
          <button type="button" onClick={onClose}>
            Cancel
          </button>
        </div>
      </form>
    </Dialog>
  );
}
