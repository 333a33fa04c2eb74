// The two services, over any transport.

import { type DescMessage, type MessageShape, toJson } from "@bufbuild/protobuf";
import * as connect from "@connectrpc/connect";
import { CatalogService, SolverService } from "../gen/index.js";
import { checkingFields } from "./fields.js";

export interface Client {
  solver: connect.Client<typeof SolverService>;
  catalog: connect.Client<typeof CatalogService>;
}

export function clientOver(bare: connect.Transport): Client {
  const transport = checkingFields(withJsonReplies(bare));
  return {
    solver: connect.createClient(SolverService, transport),
    catalog: connect.createClient(CatalogService, transport),
  };
}

/** `JSON.stringify` throws on a bigint, such as a seed. This makes it write a reply as the JSON routes do. */
function withJsonReplies(transport: connect.Transport): connect.Transport {
  return {
    async unary(method, ...rest) {
      const response = await transport.unary(method, ...rest);
      return { ...response, message: withJson(method.output, response.message) };
    },
    async stream(method, ...rest) {
      const response = await transport.stream(method, ...rest);
      async function* replies(): typeof response.message {
        for await (const reply of response.message) yield withJson(method.output, reply);
      }
      return { ...response, message: replies() };
    },
  };
}

function withJson<D extends DescMessage>(schema: D, reply: MessageShape<D>): MessageShape<D> {
  return Object.defineProperty(reply, "toJSON", { value: () => toJson(schema, reply, { alwaysEmitImplicit: true }) });
}
