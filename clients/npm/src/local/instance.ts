// The WebAssembly module, as its worker drives it. `wasm/src/lib.rs` is the other side.

import type { Encoded, Failure, File, Open, Order, Outcome, Step } from "./protocol.js";

interface Exports {
  memory: WebAssembly.Memory;
  push(length: number): number;
  add_board(): void;
  declare_dictionary(isShipped: boolean): void;
  add_dictionary(): void;
  open_engine(workLimitMs: number): void;
  start(id: number, isJson: boolean, seed: bigint, timeoutMs: number): void;
  step(id: number, isJson: boolean, timeoutMs: number): void;
  drop_call(id: number): void;
}

const text = (bytes: Uint8Array): string => new TextDecoder().decode(bytes);

/** In the order of `Report` in the module. */
const REPORTS: ((bytes: Uint8Array) => Outcome)[] = [
  (bytes) => ({ kind: "reply", bytes, isLast: false }),
  (bytes) => ({ kind: "reply", bytes, isLast: true }),
  (bytes) => ({ kind: "needs", files: JSON.parse(text(bytes)) as string[] }),
  (bytes) => ({ kind: "failure", failure: JSON.parse(text(bytes)) as Failure }),
  (bytes) => ({ kind: "crash", message: text(bytes) }),
];

/** Returns the function that carries out each order. */
export function serve(answer: (outcome: Outcome) => void): (order: Order) => void {
  let wasm: Exports;
  let outcome: Outcome | undefined;

  // An address past 2 GiB arrives as a negative number.
  const view = (address: number, length: number): Uint8Array =>
    new Uint8Array(wasm.memory.buffer, address >>> 0, length);

  function push(...values: Encoded[] | File): void {
    for (const value of values) {
      const bytes = typeof value === "string" ? new TextEncoder().encode(value) : value;
      view(wasm.push(bytes.length), bytes.length).set(bytes);
    }
  }

  function open({ module, boards, dictionaries, shipped, workLimitMs }: Open): void {
    const host = {
      now: () => performance.now(),
      report(kind: number, address: number, length: number): void {
        outcome ??= REPORTS[kind]?.(view(address, length).slice());
      },
    };
    wasm = new WebAssembly.Instance(module, { host }).exports as unknown as Exports;
    for (const file of boards) {
      push(...file);
      wasm.add_board();
    }
    for (const [index, name] of [...dictionaries, ...shipped].entries()) {
      push(name);
      wasm.declare_dictionary(index >= dictionaries.length);
    }
    wasm.open_engine(workLimitMs);
  }

  function step({ id, isJson, start, timeoutMs }: Step): void {
    const deadline = performance.now() + timeoutMs;
    if (start) {
      for (const file of start.files) {
        push(...file);
        wasm.add_dictionary();
      }
      push(start.method, start.request);
      wasm.start(id, isJson, start.seed, timeoutMs);
    }
    if (!outcome) wasm.step(id, isJson, deadline - performance.now());
  }

  return (order) => {
    if (order.kind === "drop") return wasm.drop_call(order.id);
    try {
      if (order.kind === "open") open(order);
      else step(order);
    } catch (trap) {
      // A panic has reported its own message.
      if (outcome?.kind !== "crash") outcome = { kind: "crash", message: String(trap) };
    }
    answer(outcome ?? { kind: "end" });
    outcome = undefined;
  };
}
