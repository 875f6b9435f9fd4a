// A text box with line numbers, and remarks beside its lines. Tab leaves it, as it does any other control.

import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { syntaxHighlighting } from "@codemirror/language";
import { Annotation, type Extension, type Transaction } from "@codemirror/state";
import { EditorView, highlightSpecialChars, keymap, lineNumbers, placeholder } from "@codemirror/view";
import { classHighlighter } from "@lezer/highlight";
import type { VNode } from "preact";
import { useLayoutEffect, useRef } from "preact/hooks";

import { type Remark, remarks, setRemarks } from "./remarks";

interface Props {
  label: string;
  text: string;
  /** A change that is not typed is a paste, a drop or an undo. */
  onChange: (text: string, isTyped: boolean) => void;
  hint?: string;
  language?: Extension;
  remarks?: Remark[];
  /** A line to bring into view. A new object asks again. */
  showing?: { line: number };
}

const fromPage = Annotation.define<true>();

export function Editor(props: Props): VNode {
  const box = useRef<HTMLDivElement>(null);
  const view = useRef<EditorView>(null);
  const onChange = useRef(props.onChange);
  onChange.current = props.onChange;

  useLayoutEffect(() => {
    const listener = EditorView.updateListener.of(({ docChanged, transactions, state }) => {
      if (docChanged && !transactions.some((transaction) => transaction.annotation(fromPage))) {
        onChange.current(state.doc.toString(), transactions.some(isTyping));
      }
    });
    const editor = new EditorView({
      parent: box.current ?? undefined,
      doc: props.text,
      extensions: [extensions(props), listener],
    });
    view.current = editor;
    return () => editor.destroy();
  }, []);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && doc.toString() !== props.text) {
      const changes = { from: 0, to: doc.length, insert: props.text };
      view.current?.dispatch({ changes, annotations: fromPage.of(true) });
    }
  }, [props.text]);

  useLayoutEffect(() => {
    view.current?.dispatch({ effects: setRemarks.of(props.remarks ?? []) });
  }, [props.remarks]);

  useLayoutEffect(() => {
    const doc = view.current?.state.doc;
    if (doc && props.showing) {
      const line = doc.line(Math.min(props.showing.line, doc.lines));
      view.current?.dispatch({ effects: EditorView.scrollIntoView(line.from, { y: "center" }) });
    }
  }, [props.showing]);

  return <div class="editor" ref={box} />;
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
