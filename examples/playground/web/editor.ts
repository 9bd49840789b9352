// The source editor, with its highlights and problems.
import { defaultKeymap, history, historyKeymap } from "@codemirror/commands";
import { setDiagnostics } from "@codemirror/lint";
import { StateEffect, StateField } from "@codemirror/state";
import {
  Decoration,
  type DecorationSet,
  EditorView,
  keymap,
  lineNumbers,
  type ViewUpdate,
} from "@codemirror/view";
import type { Problem, Problems, Selection, Span } from "./protocol";

const setHighlights = StateEffect.define<DecorationSet>();
const highlights = StateField.define<DecorationSet>({
  create: () => Decoration.none,
  update: (old, transaction) =>
    transaction.effects.find((effect) => effect.is(setHighlights))?.value ??
    old.map(transaction.changes),
  provide: (field) => EditorView.decorations.from(field),
});

export function createEditor(
  parent: HTMLElement,
  doc: string,
  onUpdate: (update: ViewUpdate) => void,
): EditorView {
  const extensions = [
    lineNumbers(),
    history(),
    keymap.of([...defaultKeymap, ...historyKeymap]),
    highlights,
    EditorView.contentAttributes.of({ "aria-label": "Source" }),
    EditorView.updateListener.of(onUpdate),
  ];
  return new EditorView({ parent, doc, extensions });
}

export function highlightSelection(
  editor: EditorView,
  selection: Selection | null,
  shouldScroll: boolean,
): void {
  const markSpans = (spans: Span[], name: string) =>
    spans
      .filter(({ from, to }) => from < to)
      .map(({ from, to }) => Decoration.mark({ class: name }).range(from, to));
  const marks = selection
    ? [...markSpans([selection.span], "selected"), ...markSpans(selection.related, "related")]
    : [];
  const effects: StateEffect<unknown>[] = [setHighlights.of(Decoration.set(marks, true))];
  if (selection && shouldScroll) effects.push(EditorView.scrollIntoView(selection.span.from));
  editor.dispatch({ effects });
}

export function showProblems(editor: EditorView, list: HTMLElement, { first }: Problems): void {
  const diagnostics = first.map(({ span, message }) => ({
    ...span,
    message,
    severity: "error" as const,
  }));
  editor.dispatch(setDiagnostics(editor.state, diagnostics));
  list.replaceChildren(...first.flatMap((problem) => createProblemElements(editor, problem)));
}

function createProblemElements(
  editor: EditorView,
  { report, help, edits, isGuess }: Problem,
): HTMLElement[] {
  const snippet = Object.assign(document.createElement("pre"), { textContent: report });
  const button = Object.assign(document.createElement("button"), {
    textContent: `${isGuess ? "Guess" : "Fix"}: ${help}`,
  });
  const source = editor.state.doc;
  button.onclick = () => {
    // The offsets are those of the text that was parsed.
    if (editor.state.doc === source)
      editor.dispatch({ changes: edits.map(({ span, insert }) => ({ ...span, insert })) });
    editor.focus();
  };
  return edits.length ? [snippet, button] : [snippet];
}
