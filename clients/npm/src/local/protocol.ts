// What an engine and its worker say to each other. The worker answers each order, but for a drop, with one outcome.

/** Text is protobuf's JSON form of a message, and bytes are its binary form. */
export type Encoded = string | Uint8Array;

/** A file's name and bytes. */
export type File = [name: string, bytes: Uint8Array];

export interface Open {
  kind: "open";
  module: WebAssembly.Module;
  boards: File[];
  /** Only the names. The worker asks for a file when a call needs it. */
  dictionaries: string[];
  /** Each gives way to a list of its name in `dictionaries`. */
  shipped: string[];
  workLimitMs: number;
}

export interface Step {
  kind: "step";
  id: number;
  isJson: boolean;
  /** For a call that this worker has not started. */
  start?: { method: string; request: Encoded; seed: bigint; files: File[] };
  timeoutMs: number;
}

export type Order = Open | Step | { kind: "drop"; id: number };

export type Outcome =
  | { kind: "reply"; bytes: Uint8Array; isLast: boolean }
  | { kind: "end" }
  | { kind: "needs"; files: string[] }
  | { kind: "failure"; failure: Failure }
  /** The module trapped, and cannot be used again. */
  | { kind: "crash"; message: string };

/** As the server would report it. */
export interface Failure {
  /** gRPC's status, by number and by name. */
  code: number;
  status: string;
  reason: string;
  field?: string | null;
  message: string;
}

/** What differs between Node and a browser. */
export interface Host {
  read(url: URL): Promise<Uint8Array>;
  /** `script` replaces the worker that lies beside the host's own file. */
  spawn(hear: (outcome: Outcome) => void, script?: URL): Worker;
}

export interface Worker {
  post(order: Order): void;
  terminate(): void;
}
