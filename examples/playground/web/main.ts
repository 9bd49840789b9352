// The state of the page, and its controls.
import type { Text } from "@codemirror/state";
import { connectWorker } from "./client";
import { createEditor, highlightSelection, showProblems } from "./editor";
import { getVisibleRange, scrollToRow, showRows } from "./list";
import type { Request, Response, ViewName } from "./protocol";
import { listViews, SYNTAXES } from "./syntaxes";

const MAX_SOURCE_LENGTH = 2_000_000;
const MAX_LINK_LENGTH = 100_000;
const TOO_LARGE = `The source exceeds the limit of ${MAX_SOURCE_LENGTH} characters.`;

const getElement = <T extends HTMLElement>(id: string) => document.getElementById(id) as T;
const [list, status, select, fileInput] = [
  getElement("list"),
  getElement("status"),
  getElement<HTMLSelectElement>("syntax"),
  getElement<HTMLInputElement>("file"),
];

let view: ViewName = "Tree";
let selected: number | undefined;
let rowCount = 0;
/** Which side the user has moved since the last request, and which the last request followed. */
let moved: "cursor" | "row" | undefined;
let followed: typeof moved;
/** What the worker has. */
let sent: { syntax: string; text: Text } | undefined;

const editor = createEditor(getElement("editor"), "", (update) => {
  if (!update.docChanged && !update.selectionSet) return;
  moved = "cursor";
  queueMicrotask(requestUpdate);
});
const requestUpdate = connectWorker({ createRequest, showResponse, showRestart });

function createRequest(): Request | undefined {
  const { doc: text, selection } = editor.state;
  if (text.length > MAX_SOURCE_LENGTH) {
    status.textContent = TOO_LARGE;
    return undefined;
  }
  const isChanged = sent?.text !== text || sent.syntax !== select.value;
  const line = text.lineAt(selection.main.head);
  const cursor = { line: line.number - 1, character: selection.main.head - line.from };
  [sent, followed, moved] = [{ syntax: select.value, text }, moved, undefined];
  return {
    document: isChanged ? { syntax: select.value, source: text.toString() } : undefined,
    cursor: followed === "cursor" && view !== "Steps" ? cursor : undefined,
    view,
    selected,
    ...getVisibleRange(list),
  };
}

function showResponse(response: Response): void {
  rowCount = response.rowCount;
  showRows(list, response, selectRow);
  // Offsets are of no use if the text has changed meanwhile, and a new request follows.
  if (sent?.text !== editor.state.doc) return;
  if (moved !== "row") selected = response.selected;
  if (followed && selected !== undefined) scrollToRow(list, selected);
  highlightSelection(editor, response.selection, followed === "row");
  getElement("details").textContent = response.selection?.details ?? "";
  if (!response.problems) return;
  showProblems(editor, getElement("problems"), response.problems);
  status.textContent = response.problems.count
    ? `Problems: ${response.problems.count}`
    : "No problems";
}

function showRestart(): void {
  sent = undefined;
  status.textContent = "The parser failed. Your text is kept, and the next change restarts it.";
}

function selectRow(index: number): void {
  [selected, moved] = [Math.max(0, Math.min(index, rowCount - 1)), "row"];
  requestUpdate();
}

function selectView(name: ViewName): void {
  [view, selected, moved, list.scrollTop] = [name, name === "Steps" ? 0 : undefined, "cursor", 0];
  for (const button of getElement("views").querySelectorAll("button"))
    button.ariaPressed = `${button.value === name}`;
  getElement("stepper").hidden = name !== "Steps";
  requestUpdate();
}

function loadSource(syntax: string, source: string): void {
  const views = listViews(syntax);
  select.value = select.dataset.previous = syntax;
  const createButton = ([value, textContent]: [ViewName, string]) =>
    Object.assign(document.createElement("button"), {
      value,
      textContent,
      onclick: () => selectView(value),
    });
  getElement("views").replaceChildren(...views.map(createButton));
  editor.dispatch({ changes: { from: 0, to: editor.state.doc.length, insert: source } });
  selectView(views.some(([name]) => name === view) ? view : "Tree");
}

function loadLink(): void {
  const link = new URLSearchParams(location.hash.slice(1));
  const syntax = Object.keys(SYNTAXES).find((name) => name === link.get("syntax")) ?? "classic";
  loadSource(syntax, link.get("source") ?? SYNTAXES[syntax].sample);
}

async function copyLink(): Promise<void> {
  const fragment = `#${new URLSearchParams({ syntax: select.value, source: editor.state.doc.toString() })}`;
  if (fragment.length > MAX_LINK_LENGTH) {
    status.textContent = `The link would exceed ${MAX_LINK_LENGTH} characters.`;
    return;
  }
  history.replaceState(null, "", fragment);
  status.textContent = "The link is in the address bar.";
  await navigator.clipboard.writeText(location.href);
  status.textContent = "The link is copied.";
}

async function openFile(): Promise<void> {
  const file = fileInput.files?.[0];
  fileInput.value = "";
  if (!file) return;
  const syntax = Object.keys(SYNTAXES).find((name) =>
    SYNTAXES[name].files?.test(file.name.toLowerCase()),
  );
  try {
    if (file.size > MAX_SOURCE_LENGTH) status.textContent = TOO_LARGE;
    else
      loadSource(
        syntax ?? select.value,
        new TextDecoder("utf-8", { fatal: true }).decode(await file.arrayBuffer()),
      );
  } catch {
    status.textContent = `${file.name} cannot be read as UTF-8.`;
  }
}

select.append(...Object.entries(SYNTAXES).map(([name, { title }]) => new Option(title, name)));
select.onchange = () => {
  // The user's own text stays, and a sample gives way to the next.
  const source = editor.state.doc.toString();
  const isSample = source === SYNTAXES[select.dataset.previous ?? "classic"].sample;
  loadSource(select.value, isSample ? SYNTAXES[select.value].sample : source);
};
list.onscroll = requestUpdate;
list.onkeydown = (event) => {
  const steps: Record<string, number> = {
    ArrowDown: 1,
    ArrowUp: -1,
    PageDown: 20,
    PageUp: -20,
    End: rowCount,
    Home: -rowCount,
  };
  if (!(event.key in steps)) return;
  event.preventDefault();
  selectRow((selected ?? -1) + steps[event.key]);
};
getElement("back").onclick = () => selectRow((selected ?? 0) - 1);
getElement("forward").onclick = () => selectRow((selected ?? -1) + 1);
getElement("sample").onclick = () => loadSource(select.value, SYNTAXES[select.value].sample);
getElement("open").onclick = () => fileInput.click();
getElement("share").onclick = () => copyLink().catch(() => {});
fileInput.onchange = openFile;
window.onhashchange = loadLink;
loadLink();
