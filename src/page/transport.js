// JSON over HTTP: tokens, errors, and streams of one message a line.

/** @import { Client } from "./player/api.js" */
/** @import { Method } from "./player/messages.js" */
import { ApiError } from "./player/errors.js";
import { askForToken, savedToken } from "./token.js";

/**
 * @typedef {object} Call
 * @property {string} route
 * @property {object} [request] Without one, the call is a GET.
 * @property {AbortSignal} [signal]
 * @property {number} [timeout] In milliseconds, in place of a signal.
 */

/** A server that takes longer to list its files has hung. */
const LISTING_MILLISECONDS = 5000;

/** @type {Client} The server that the page came from. */
export const httpClient = {
  async *call(method, request, signal) {
    const response = await send(callOf(method, request, signal));
    const isWhole = response.headers.get("content-type")?.startsWith("application/json");
    yield* isWhole ? [await response.json().catch(connectionLost)] : messagesOf(response, signal);
  },
};

/**
 * @param {Method} method
 * @param {{name?: string}} request
 * @param {AbortSignal} [signal]
 * @returns {Call}
 */
function callOf(method, request, signal) {
  if (method === "listBoards") return { route: "boards", timeout: LISTING_MILLISECONDS };
  if (method === "listDictionaries") return { route: "dictionaries", timeout: LISTING_MILLISECONDS };
  if (method === "getBoard") return { route: `boards/${encodeURIComponent(request.name ?? "")}`, signal };
  return { route: method.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`), request, signal };
}

/**
 * Each message of a reply, as it arrives.
 * @param {Response} response
 * @param {AbortSignal} [signal]
 */
async function* messagesOf({ body }, signal) {
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  const read = () => reader.read().catch(connectionLost);
  let unfinished = "";
  for (let chunk = await read(); !chunk.done; chunk = await read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new ApiError(message.error);
      yield message;
    }
  }
  if (unfinished) throw new ApiError({ status: "UNAVAILABLE", message: "The reply was cut short." });
}

/**
 * Sends a request, and sends it again with a new token for as long as the server wants one.
 * @param {Call} call
 */
async function send({ route, request, signal, timeout }) {
  for (;;) {
    const token = savedToken();
    const response = await fetch(`v1/${route}`, {
      method: request ? "POST" : "GET",
      headers: {
        ...(request && { "Content-Type": "application/json" }),
        ...(token && { Authorization: `Bearer ${token}` }),
      },
      body: JSON.stringify(request),
      cache: "no-store",
      signal: timeout ? AbortSignal.timeout(timeout) : signal,
    }).catch(connectionLost);
    if (response.ok) return response;
    if (response.status !== 401) throw await refusal(response);
    if (token === savedToken()) await askForToken();
  }
}

/**
 * @param {Error} cause
 * @returns {never}
 */
function connectionLost(cause) {
  if (cause.name === "AbortError") throw cause;
  const message = cause.name === "TimeoutError" ? "is not answering" : "cannot be reached";
  throw new ApiError({ status: "UNAVAILABLE", message: `The server ${message}.` });
}

/** @param {Response} response */
async function refusal(response) {
  // A proxy's error page is not JSON.
  const body = await response.json().catch(() => null);
  return new ApiError(
    body?.error ?? { status: "UNAVAILABLE", message: `The server answered ${response.status}.` },
  );
}
