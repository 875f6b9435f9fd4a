// Shows findings and errors inside an editor, each under its own line.

import { type EditorState, type Range, StateEffect, StateField } from "@codemirror/state";
import { Decoration, type DecorationSet, EditorView, WidgetType } from "@codemirror/view";
import { render, type VNode } from "preact";

export interface Remark {
  line: number;
  /** The part of the line to underline. */
  span?: { column: number; length: number };
  tone: "wrong" | "note";
  content: VNode;
}

export const setRemarks = StateEffect.define<Remark[]>();

export const remarks = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update(shown, { effects, changes, state }) {
    const fresh = effects.find((effect) => effect.is(setRemarks));
    if (!fresh) {
      return shown.map(changes);
    }
    const all = fresh.value.flatMap((remark) => decorations(remark, state));
    return Decoration.set(all, true);
  },
  provide: (field) => EditorView.decorations.from(field),
});

function decorations(remark: Remark, { doc }: EditorState): Range<Decoration>[] {
  const line = doc.line(Math.min(remark.line, doc.lines));
  const all = [
    Decoration.line({ class: `line-${remark.tone}` }).range(line.from),
    Decoration.widget({ widget: new RemarkWidget(remark), block: true, side: 1 }).range(line.to),
  ];
  const from = line.from + (remark.span?.column ?? 0);
  const to = Math.min(from + (remark.span?.length ?? 0), line.to);
  if (from < to) {
    all.push(Decoration.mark({ class: "underlined" }).range(from, to));
  }
  return all;
}

class RemarkWidget extends WidgetType {
  constructor(private readonly remark: Remark) {
    super();
  }

  toDOM(): HTMLElement {
    const box = document.createElement("div");
    box.className = `remark ${this.remark.tone}`;
    render(this.remark.content, box);
    return box;
  }
}
