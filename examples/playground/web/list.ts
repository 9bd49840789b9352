// A list that has elements only for its visible rows.
import type { Response } from "./protocol";

const ROW_HEIGHT = 22;
const MAX_INDENTED_DEPTH = 60;

export function getVisibleRange(list: HTMLElement): { start: number; count: number } {
  return {
    start: Math.floor(list.scrollTop / ROW_HEIGHT),
    count: Math.ceil(window.innerHeight / ROW_HEIGHT) + 1,
  };
}

export function scrollToRow(list: HTMLElement, index: number): void {
  const top = index * ROW_HEIGHT;
  list.scrollTop = Math.max(Math.min(list.scrollTop, top), top + ROW_HEIGHT - list.clientHeight);
}

export function showRows(
  list: HTMLElement,
  { rows, start, rowCount, selected }: Response,
  selectRow: (index: number) => void,
): void {
  const elements = rows.map(({ depth, label }, position) => {
    const index = start + position;
    const properties = {
      textContent: label,
      id: `row-${index}`,
      role: "option",
      ariaSelected: `${index === selected}`,
    };
    const element = Object.assign(document.createElement("div"), properties);
    element.style.top = `${index * ROW_HEIGHT}px`;
    element.style.paddingLeft = `${1 + 2 * Math.min(depth, MAX_INDENTED_DEPTH)}ch`;
    element.onpointerup = () => selectRow(index);
    return element;
  });
  const container = list.firstElementChild as HTMLElement;
  container.style.height = `${rowCount * ROW_HEIGHT}px`;
  container.replaceChildren(...elements);
  list.setAttribute("aria-activedescendant", selected === undefined ? "" : `row-${selected}`);
}
