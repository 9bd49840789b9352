// The messages between the page and the worker. Offsets count UTF-16 code units.
import type { View } from "../pkg/playground.js";

export type ViewName = keyof typeof View;
export type Span = { from: number; to: number };
export type Row = { depth: number; label: string };
export type Selection = { span: Span; details: string; related: Span[] };
export type Problem = {
  span: Span;
  message: string;
  help: string | null;
  report: string;
  edits: { span: Span; insert: string }[];
  isGuess: boolean;
};
export type Problems = { count: number; first: Problem[] };

export type Request = {
  /** It is sent only when it has changed. */
  document?: { syntax: string; source: string };
  view: ViewName;
  start: number;
  count: number;
  selected?: number;
  /** If it is given, it selects the row. */
  cursor?: { line: number; character: number };
};

export type Response = {
  problems?: Problems;
  rowCount: number;
  start: number;
  rows: Row[];
  selected?: number;
  selection: Selection | null;
};
