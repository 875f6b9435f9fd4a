// A text box with line numbers, and remarks beside its lines. Tab leaves it, as it does any other control.

import { defaultKeymap, history, historyField, historyKeymap, isolateHistory } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { Annotation, type ChangeSet, EditorState, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import type { TextKey } from "../store/texts";
import { type Remark, remarks, setRemarks } from "./remarks";

interface Props {
  label: string;
  /** Which text this is. Each has its own undo. */
  textKey: TextKey;
  text: string;
  onChange: (text: string, deleted: number) => void;
  hint?: string;
  language?: Extension;
  remarks?: Remark[];
  /** A line to bring into view. A new object asks again. */
  showing?: { line: number };
}

const fromPage = Annotation.define<true>();

/** The undo of each text that has been on show, for when the visitor comes back to it. */
const earlierStates = new Map<TextKey, unknown>();
const KEPT_FIELDS = { history: historyField };

/** The text that was typed last. Someone who is typing must not be taken from their line to a remark. */
let lastTyped: string | undefined;

export function Editor(props: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, changes, state }) => {
      if (docChanged && !transactions.some((transaction) => transaction.annotation(fromPage))) {
        const text = state.doc.toString();
        lastTyped = transactions.some(isTyping) ? text : undefined;
        onChange.current(text, deletedBy(changes));
      }
    });
    const config = { doc: props.text, extensions: [extensions(props), listener] };
    const earlier = earlierStates.get(props.textKey);
    const state = earlier ? EditorState.fromJSON(earlier, config, KEPT_FIELDS) : EditorState.create(config);
    const editor = new EditorView({ parent: box.current ?? undefined, state });
    view.current = editor;
    return () => {
      earlierStates.set(props.textKey, editor.state.toJSON(KEPT_FIELDS));
      editor.destroy();
    };
  }, [props.textKey]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== props.text) {
      const changes = { from: 0, to: doc.length, insert: props.text };
      view.current?.dispatch({ changes, annotations: [fromPage.of(true), isolateHistory.of("full")] });
    }
  }, [props.textKey, props.text]);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: setRemarks.of(props.remarks ?? []) });
    const first = props.remarks?.[0];
    if (first && props.text !== lastTyped) {
      scrollTo(view.current, first.line);
    }
  }, [props.textKey, props.remarks]);

  useLayoutEffect(() => {
    if (props.showing) {
      scrollTo(view.current, props.showing.line);
    }
  }, [props.showing]);

  return <div class="editor" ref={box} />;
}

function scrollTo(view: EditorView | null, lineNumber: number): void {
  if (view) {
    const line = view.state.doc.line(Math.min(lineNumber, view.state.doc.lines));
    view.dispatch({ effects: EditorView.scrollIntoView(line.from, { y: "center" }) });
  }
}

function deletedBy(changes: ChangeSet): number {
  let characters = 0;
  changes.iterChangedRanges((from, to) => (characters += to - from));
  return characters;
}

function isTyping(transaction: Transaction): boolean {
  const isPaste = transaction.isUserEvent("input.paste") || transaction.isUserEvent("input.drop");
  return transaction.isUserEvent("delete") || (transaction.isUserEvent("input") && !isPaste);
}

function extensions({ label, hint, language }: Props): Extension {
  return [
    language ?? [],
    hint ? placeholder(hint) : [],
    lineNumbers(),
    history(),
    highlightSpecialChars(),
    syntaxHighlighting(classHighlighter),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    remarks,
    EditorView.lineWrapping,
    EditorView.contentAttributes.of({ "aria-label": label, tabindex: "0" }),
  ];
}
