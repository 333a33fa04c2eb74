// Runs calls in a worker. With host-browser.js it needs no bundler and no other package.

import type { Encoded, Failure, File, Host, Open, Order, Outcome, Worker } from "./protocol.js";

/** A file's text or bytes, or where to fetch it from. */
export type Content = string | Uint8Array | ArrayBuffer | URL;

export interface EngineOptions {
  /** Board files by name, such as "knights.yaml". */
  boards?: Record<string, Content>;
  /** Word lists and their settings by name, such as "club.txt". Each is read when a call first needs it. */
  dictionaries?: Record<string, Content>;
  /** The most work in one call. The default is the server's, 30 seconds. */
  workLimitMs?: number;
}

/** Where the package's own files are. */
export interface Assets {
  wasm: URL;
  /** The built-in word lists, by file name. */
  lists: Record<string, URL>;
  worker?: URL;
}

export interface CallOptions {
  signal?: AbortSignal | undefined;
  timeoutMs?: number | undefined;
}

/** A call that failed as it would have on a server. */
export class CallError extends Error {
  constructor(readonly failure: Failure) {
    super(failure.message);
  }
}

const failed = (code: number, status: string, message: string): CallError =>
  new CallError({ code, status, reason: status, message });
const closed = (): CallError => failed(1, "CANCELLED", "the client is closed");
const late = (): CallError => failed(4, "DEADLINE_EXCEEDED", "the deadline passed");

/** A step that is cancelled has this long to end by itself, which spares starting another worker. */
const GRACE_MS = 250;
const LONGEST_TIMER_MS = 2 ** 31 - 1;

interface Call {
  id: number;
  method: string;
  request: Encoded;
  seed: bigint;
  deadline: number;
  signal: AbortSignal | undefined;
  /** The files that it was last told to bring. */
  files: File[];
  /** Where it has started, and how many replies it has had from there. */
  worker?: Worker;
  replies: number;
}

export class LocalEngine {
  readonly #host: Host;
  readonly #script: URL | undefined;
  readonly #open: Open;
  readonly #contents: Map<string, Content>;
  readonly #files = new Map<string, Promise<File>>();
  /** One for each call that is waiting for something. */
  readonly #stops = new Set<AbortController>();
  /** A stream can be abandoned without a word, as Connect does when its reader breaks out of a loop. */
  readonly #abandoned = new FinalizationRegistry<number>((id) => this.#worker?.post({ kind: "drop", id }));
  #worker: Worker | undefined;
  #hear: (outcome: Outcome) => void = () => {};
  /** Calls take turns, a step each. */
  #turns: Promise<unknown> = Promise.resolve();
  #lastId = 0;
  #isClosed = false;

  static async start(host: Host, assets: Assets, options: EngineOptions = {}): Promise<LocalEngine> {
    const { boards = {}, dictionaries = {}, workLimitMs = 30_000 } = options;
    if (!(workLimitMs > 0)) throw new RangeError("workLimitMs must be above zero");
    const [, wasm] = await read(host, "the engine", assets.wasm);
    const open: Open = {
      kind: "open",
      module: await WebAssembly.compile(wasm as BufferSource),
      boards: await Promise.all(entries("boards", boards).map(([name, content]) => read(host, name, content))),
      dictionaries: entries("dictionaries", dictionaries).map(([name]) => name),
      shipped: Object.keys(assets.lists),
      workLimitMs,
    };
    const engine = new LocalEngine(host, assets.worker, open, { ...assets.lists, ...dictionaries });
    await engine.#spawn();
    return engine;
  }

  private constructor(host: Host, script: URL | undefined, open: Open, contents: Record<string, Content>) {
    this.#host = host;
    this.#script = script;
    this.#open = open;
    this.#contents = new Map(Object.entries(contents));
  }

  /**
   * The replies of a method such as "Solve", in the request's own form. It throws a `CallError`, or the
   * reason of the signal that cancelled it.
   */
  call(method: string, request: string, options?: CallOptions): AsyncGenerator<string>;
  call(method: string, request: Uint8Array, options?: CallOptions): AsyncGenerator<Uint8Array>;
  async *call(method: string, request: Encoded, { signal, timeoutMs }: CallOptions = {}): AsyncGenerator<Encoded> {
    const [seed = 0n] = crypto.getRandomValues(new BigUint64Array(1));
    const deadline = performance.now() + (timeoutMs ?? Infinity);
    const call: Call = { id: ++this.#lastId, method, request, seed, deadline, signal, files: [], replies: 0 };
    this.#abandoned.register(call, call.id, call);
    try {
      for (let given = 0; ; ) {
        const outcome = await this.#within(call, (stop) => this.#takeTurn(call, stop));
        if (outcome.kind === "end") return;
        if (outcome.kind === "needs") {
          call.files = await this.#within(call, () => Promise.all(outcome.files.map((name) => this.#file(name))));
        } else if (outcome.kind === "reply") {
          // A call whose worker was ended starts again. With the same seed it gives the same replies.
          if (++call.replies <= given) continue;
          given++;
          yield typeof request === "string" ? new TextDecoder().decode(outcome.bytes) : outcome.bytes;
          if (outcome.isLast) return;
        }
      }
    } finally {
      this.#abandoned.unregister(call);
      this.#worker?.post({ kind: "drop", id: call.id });
    }
  }

  /** Ends the worker, and any call that is still open. */
  close(): void {
    this.#isClosed = true;
    for (const stop of this.#stops) stop.abort(closed());
    this.#terminate();
  }

  /** The work's result, unless the call is cancelled or its deadline passes first. */
  async #within<T>({ signal, deadline }: Call, work: (stop: AbortSignal) => Promise<T>): Promise<T> {
    if (this.#isClosed) throw closed();
    signal?.throwIfAborted();
    const stop = new AbortController();
    const cancel = (): void => stop.abort(signal?.reason);
    signal?.addEventListener("abort", cancel);
    this.#stops.add(stop);
    let timer;
    try {
      return await new Promise<T>((resolve, reject) => {
        stop.signal.onabort = () => reject(stop.signal.reason as Error);
        const leftMs = deadline - performance.now();
        if (leftMs < LONGEST_TIMER_MS) timer = setTimeout(() => reject(late()), Math.max(leftMs, 0));
        work(stop.signal).then(resolve, reject);
      });
    } finally {
      signal?.removeEventListener("abort", cancel);
      this.#stops.delete(stop);
      clearTimeout(timer);
    }
  }

  #takeTurn(call: Call, stop: AbortSignal): Promise<Outcome> {
    const turn = this.#turns.then(() => this.#step(call, stop));
    this.#turns = turn.catch(() => {});
    return turn;
  }

  async #step(call: Call, stop: AbortSignal): Promise<Outcome> {
    if (this.#isClosed) throw closed();
    const worker = this.#worker ?? (await this.#spawn());
    stop.throwIfAborted();
    const { id, method, request, seed, files } = call;
    const timeoutMs = call.deadline - performance.now();
    if (timeoutMs <= 0) throw late();
    const start = call.worker === worker ? undefined : { method, request, seed, files };
    if (start) Object.assign(call, { worker, replies: 0, files: [] });
    // The module keeps a deadline itself. But a busy worker hears no message, and a page shares memory with
    // one only under headers that static hosts do not send. So to cancel a step is to end its worker.
    let timer;
    const cancel = (): void => {
      if (this.#worker === worker) timer = setTimeout(() => this.#terminate(), GRACE_MS);
    };
    stop.addEventListener("abort", cancel);
    try {
      const isJson = typeof request === "string";
      const outcome = await this.#order(worker, { kind: "step", id, isJson, timeoutMs, ...(start && { start }) });
      if (outcome.kind === "needs") delete call.worker;
      return outcome;
    } finally {
      stop.removeEventListener("abort", cancel);
      clearTimeout(timer);
    }
  }

  async #spawn(): Promise<Worker> {
    const worker: Worker = this.#host.spawn((outcome) => this.#worker === worker && this.#hear(outcome), this.#script);
    this.#worker = worker;
    try {
      await this.#order(worker, this.#open);
    } catch (error) {
      this.#terminate();
      throw error;
    }
    return worker;
  }

  async #order(worker: Worker, order: Order): Promise<Outcome> {
    const outcome = await new Promise<Outcome>((resolve) => {
      this.#hear = resolve;
      worker.post(order);
    });
    if (outcome.kind === "failure") throw new CallError(outcome.failure);
    if (outcome.kind !== "crash") return outcome;
    this.#terminate();
    throw failed(13, "INTERNAL", `the engine failed: ${outcome.message}`);
  }

  #terminate(): void {
    this.#worker?.terminate();
    this.#worker = undefined;
    this.#hear({ kind: "crash", message: "its worker was ended" });
  }

  /** It is kept for the next worker. One that fails to arrive is asked for again by the next call. */
  #file(name: string): Promise<File> {
    const file = this.#files.get(name) ?? read(this.#host, name, this.#contents.get(name) ?? "");
    this.#files.set(name, file);
    file.catch(() => this.#files.delete(name));
    return file;
  }
}

function entries(option: string, files: Record<string, Content>): [string, Content][] {
  const isContent = (value: unknown): boolean =>
    typeof value === "string" || [Uint8Array, ArrayBuffer, URL].some((type) => value instanceof type);
  if (Object.prototype.toString.call(files) !== "[object Object]" || !Object.values(files).every(isContent)) {
    throw new TypeError(`${option} must be an object that gives each file's name its text, its bytes or its URL`);
  }
  return Object.entries(files);
}

async function read(host: Host, name: string, content: Content): Promise<File> {
  if (typeof content === "string") return [name, new TextEncoder().encode(content)];
  if (!(content instanceof URL)) return [name, new Uint8Array(content)];
  try {
    return [name, await host.read(content)];
  } catch (cause) {
    throw failed(14, "UNAVAILABLE", `${name} cannot be read from ${content.href}: ${(cause as Error).message}`);
  }
}
