import { readFile } from "node:fs/promises";
import { Worker } from "node:worker_threads";
import { host as browser } from "./host-browser.js";
import type { Host, Outcome } from "./protocol.js";

export const WORKER_FILE = "worker-node.js";

export const host: Host = {
  read: (url) => (url.protocol === "file:" ? readFile(url) : browser.read(url)),

  spawn(hear, script = new URL(WORKER_FILE, import.meta.url)) {
    // A worker refuses some of a program's own options, such as --input-type.
    const worker = new Worker(script, { execArgv: [] });
    // It keeps the program running only while an answer is due, so a client needs no closing.
    worker.on("message", (outcome: Outcome) => {
      worker.unref();
      hear(outcome);
    });
    worker.on("error", ({ message }) => hear({ kind: "crash", message }));
    return {
      post(order) {
        if (order.kind !== "drop") worker.ref();
        worker.postMessage(order);
      },
      terminate: () => void worker.terminate(),
    };
  },
};
