import type { Interceptor } from "@connectrpc/connect";
import { createTransport } from "#transport";
import { createRetryInterceptor } from "./retry.js";
import { type Client, clientOver } from "./services.js";

export interface ClientOptions {
  /** Sent as a bearer token. */
  token?: string;
}

/** Speaks gRPC in Node and gRPC-Web elsewhere. It connects on its first call, and needs no closing. */
export function createClient(baseUrl = "http://127.0.0.1:50051", { token }: ClientOptions = {}): Client {
  // Other clients take a bare address, which a browser would read as a relative path.
  if (!/^(https?:\/)?\//i.test(baseUrl)) throw new TypeError("the server's URL must start with http:// or https://");
  const authorize: Interceptor = (next) => (request) => {
    if (token !== undefined) request.header.set("authorization", `Bearer ${token.trim()}`);
    return next(request);
  };
  return clientOver(createTransport({ baseUrl, interceptors: [authorize, createRetryInterceptor()] }));
}
