import { parentPort } from "node:worker_threads";
import { serve } from "./instance.js";

const obey = serve((outcome) => parentPort?.postMessage(outcome));
parentPort?.on("message", obey);
