import type { Host, Outcome } from "./protocol.js";

export const WORKER_FILE = "worker-browser.js";

export const host: Host = {
  async read(url) {
    const response = await fetch(url);
    if (!response.ok) throw new Error(`the server answered ${response.status}`);
    // Some hosts answer a missing file with their front page, whose words would load as a list.
    if (response.headers.get("content-type")?.startsWith("text/html")) throw new Error("it is a web page");
    return new Uint8Array(await response.arrayBuffer());
  },

  spawn(hear, script) {
    // Bundlers find a worker only where it is written in this form.
    const worker = script
      ? new Worker(script, { type: "module" })
      : new Worker(new URL("./worker-browser.js", import.meta.url), { type: "module" });
    worker.onmessage = ({ data }: MessageEvent<Outcome>) => hear(data);
    worker.onerror = ({ message }) => hear({ kind: "crash", message: message ?? `${WORKER_FILE} did not load` });
    return { post: (order) => worker.postMessage(order), terminate: () => worker.terminate() };
  },
};
