// Keeps one request in flight, so that fast typing never builds a queue.
import type { Request, Response } from "./protocol";

type Handlers = {
  createRequest(): Request | undefined;
  showResponse(response: Response): void;
  showRestart(): void;
};

/** Returns a function that asks for an update. */
export function connectWorker({ createRequest, showResponse, showRestart }: Handlers): () => void {
  let state: "idle" | "busy" | "outdated" = "idle";
  let worker: Worker | undefined;

  function startWorker(): Worker {
    const started = new Worker(new URL("./worker.ts", import.meta.url), { type: "module" });
    started.onmessage = (event: MessageEvent<Response>) => {
      const isOutdated = state === "outdated";
      state = "idle";
      showResponse(event.data);
      if (isOutdated) requestUpdate();
    };
    // The next update starts a new worker. To repeat this one could trap again.
    started.onerror = (event) => {
      event.preventDefault();
      started.terminate();
      [worker, state] = [undefined, "idle"];
      showRestart();
    };
    return started;
  }

  function requestUpdate(): void {
    if (state !== "idle") {
      state = "outdated";
      return;
    }
    const request = createRequest();
    if (!request) return;
    state = "busy";
    worker ??= startWorker();
    worker.postMessage(request);
  }

  return requestUpdate;
}
