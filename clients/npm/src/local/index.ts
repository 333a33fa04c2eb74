/** tilewalk in process, as WebAssembly in a worker. It needs no server. */

import { host, WORKER_FILE } from "#host";
import { assets } from "../../gen/assets.js";
import { type Client, clientOver } from "../services.js";
import { type Assets, type EngineOptions, LocalEngine } from "./engine.js";
import { createLocalTransport } from "./transport.js";

export { Code, ConnectError } from "@connectrpc/connect";
export * from "../../gen/index.js";
export { type ErrorDetails, errorDetails } from "../errors.js";
export type { Client } from "../services.js";
export type { Content } from "./engine.js";

export interface LocalOptions extends EngineOptions {
  /** Where a copy of the package's `dist/src/local/` is served, for a bundler that does not copy its files. */
  assetsUrl?: URL;
}

export interface LocalClient extends Client {
  /** Ends the worker, and any call that is still open. An idle client does not keep Node running. */
  close(): void;
}

/** Takes the calls, and gives the replies and errors, that `createClient` does. */
export async function createLocalClient(options: LocalOptions = {}): Promise<LocalClient> {
  const known = ["boards", "dictionaries", "workLimitMs", "assetsUrl"];
  const unknown = Object.keys(options).find((key) => !known.includes(key));
  if (unknown) throw new TypeError(`createLocalClient has no option "${unknown}", only ${known.join(", ")}`);
  if (!assets) {
    throw new Error(
      "tilewalk was built without WebAssembly; run `rustup target add wasm32-unknown-unknown`, and install it again",
    );
  }
  const engine = await LocalEngine.start(host, options.assetsUrl ? moved(assets, options.assetsUrl) : assets, options);
  return { ...clientOver(createLocalTransport(engine)), close: () => engine.close() };
}

function moved({ lists }: Assets, folder: URL): Assets {
  const at = (path: string): URL => new URL(path, String(folder).replace(/\/?$/, "/"));
  return {
    wasm: at("tilewalk.wasm"),
    worker: at(WORKER_FILE),
    lists: Object.fromEntries(Object.keys(lists).map((name) => [name, at(`lists/${name}`)])),
  };
}
