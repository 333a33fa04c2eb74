/** A client for a tilewalk server, with every message and enum of the API. */

export { Code, ConnectError } from "@connectrpc/connect";
export * from "../gen/index.js";
export { type ClientOptions, createClient } from "./client.js";
export { type ErrorDetails, errorDetails } from "./errors.js";
export { createRetryInterceptor } from "./retry.js";
export type { Client } from "./services.js";
