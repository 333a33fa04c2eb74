// Lets Connect's clients call a local engine as they would a server.

import {
  create,
  type DescMessage,
  type DescMethod,
  fromBinary,
  type MessageInitShape,
  type MessageShape,
  toBinary,
} from "@bufbuild/protobuf";
import { Code, ConnectError, type Transport } from "@connectrpc/connect";
import { BadRequestSchema, ErrorInfoSchema } from "../../gen/google/rpc/error_details_pb.js";
import { CallError, type LocalEngine } from "./engine.js";

export function createLocalTransport(engine: LocalEngine): Transport {
  async function* call<I extends DescMessage, O extends DescMessage>(
    method: DescMethod & { input: I; output: O },
    signal: AbortSignal | undefined,
    timeoutMs: number | undefined,
    requests: Iterable<MessageInitShape<I>> | AsyncIterable<MessageInitShape<I>>,
  ): AsyncGenerator<MessageShape<O>> {
    // To Connect, a timeout of zero or less is none.
    const options = { signal, timeoutMs: timeoutMs !== undefined && timeoutMs > 0 ? timeoutMs : undefined };
    try {
      for await (const request of requests) {
        const bytes = toBinary(method.input, create<I>(method.input, request));
        for await (const reply of engine.call(method.name, bytes, options)) yield fromBinary<O>(method.output, reply);
      }
    } catch (error) {
      if (error instanceof CallError) throw withDetails(error);
      throw ConnectError.from(error, signal?.aborted ? Code.Canceled : Code.Internal);
    }
  }

  const envelope = () => ({ header: new Headers(), trailer: new Headers() });
  return {
    async unary(method, signal, timeoutMs, _, request) {
      for await (const message of call(method, signal, timeoutMs, [request])) {
        return { stream: false, service: method.parent, method, message, ...envelope() };
      }
      throw new ConnectError("the call had no reply", Code.Internal);
    },
    stream(method, signal, timeoutMs, _, requests) {
      const message = call(method, signal, timeoutMs, requests);
      return Promise.resolve({ stream: true, service: method.parent, method, message, ...envelope() });
    },
  };
}

function withDetails({ failure: { code, reason, field, message } }: CallError): ConnectError {
  return new ConnectError(message, code, undefined, [
    { desc: ErrorInfoSchema, value: { reason, domain: "tilewalk" } },
    ...(field ? [{ desc: BadRequestSchema, value: { fieldViolations: [{ field, description: message }] } }] : []),
  ]);
}
