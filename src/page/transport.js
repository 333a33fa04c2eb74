// JSON over HTTP: tokens, errors, and streams of one message a line.

import { askForToken, savedToken } from "./token.js";

export class ApiError extends Error {
  /** @param {{status: string, message: string}} error */
  constructor({ status, message }) {
    super(message.charAt(0).toUpperCase() + message.slice(1));
    this.status = status;
  }
}

/**
 * The only message of a reply.
 * @param {string} route
 * @param {object} [request] Without one, the call is a GET.
 * @param {AbortSignal} [signal]
 * @returns {Promise<any>}
 */
export async function call(route, request, signal) {
  return (await send(route, request, signal)).json();
}

/**
 * Each message of a reply, as it arrives.
 * @param {string} route
 * @param {object} request
 * @param {AbortSignal} [signal]
 * @returns {AsyncGenerator<any>}
 */
export async function* stream(route, request, signal) {
  const { body } = await send(route, request, signal);
  if (!body) return;
  const reader = body.pipeThrough(new TextDecoderStream()).getReader();
  let unfinished = "";
  for (let chunk = await reader.read(); !chunk.done; chunk = await reader.read()) {
    const lines = (unfinished + chunk.value).split("\n");
    unfinished = lines.pop() ?? "";
    for (const line of lines) {
      signal?.throwIfAborted();
      const message = JSON.parse(line);
      if (message.error) throw new ApiError(message.error);
      yield message;
    }
  }
  signal?.throwIfAborted();
  if (unfinished) throw new ApiError({ status: "UNAVAILABLE", message: "The reply was cut short." });
}

/**
 * Sends a request, and sends it again with a new token for as long as the server wants one.
 * @param {string} route
 * @param {object} [request]
 * @param {AbortSignal} [signal]
 */
async function send(route, request, signal) {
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
      signal,
    }).catch(() => {
      signal?.throwIfAborted();
      throw new ApiError({ status: "UNAVAILABLE", message: "The server cannot be reached." });
    });
    if (response.ok) return response;
    if (response.status !== 401) throw await refusal(response);
    if (token === savedToken()) await askForToken();
  }
}

/** @param {Response} response */
async function refusal(response) {
  // A proxy's error page is not JSON.
  const body = await response.json().catch(() => null);
  return new ApiError(
    body?.error ?? { status: "UNKNOWN", message: `The server answered ${response.status}.` },
  );
}
