// Runs the library, off the thread that handles typing.
import initialize, { Document, View } from "../pkg/playground.js";
import type { Request, Response } from "./protocol";

const initialized = initialize();
let current: Document | undefined;

function answerRequest({ document, view, start, count, selected, cursor }: Request): Response {
  if (document) {
    current?.free();
    current = new Document(document.syntax, document.source);
  }
  if (!current) throw new Error("the first request has no document");
  const rowCount = current.select_view(View[view]);
  const row = cursor ? current.find_row(cursor.line, cursor.character) : selected;
  const problems = document && JSON.parse(current.describe_problems());
  return {
    problems,
    rowCount,
    start,
    selected: row,
    ...JSON.parse(current.describe_rows(start, count, row)),
  };
}

// `reportError` makes a trap an `error` event of the worker, which the page handles.
self.onmessage = (event: MessageEvent<Request>) =>
  initialized.then(() => self.postMessage(answerRequest(event.data))).catch(reportError);
