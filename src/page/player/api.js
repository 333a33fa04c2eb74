// The engine's calls. Every path, verdict and score on the page comes from one of them.

/** @import { Board, BoardRef, Method, Reply, Request } from "./messages.js" */

/**
 * A server, or an engine in the same browser. Messages are in their JSON form, and a failure is an ApiError.
 * @typedef {object} Client
 * @property {(method: Method, request: any, signal?: AbortSignal) => AsyncIterable<any>} call
 */

export class Api {
  #client;

  /** @param {Client} client */
  constructor(client) {
    this.#client = client;
  }

  /**
   * Each message of a reply, as it arrives.
   * @template {Method} M
   * @param {M} method
   * @param {Request<M>} request
   * @param {AbortSignal} [signal]
   * @returns {AsyncIterable<Reply<M>>}
   */
  stream(method, request, signal) {
    return this.#client.call(method, request, signal);
  }

  /**
   * @template {Method} M
   * @param {M} method
   * @param {Request<M>} request
   * @param {AbortSignal} [signal]
   */
  async all(method, request, signal) {
    const messages = [];
    for await (const message of this.stream(method, request, signal)) messages.push(message);
    signal?.throwIfAborted();
    return messages;
  }

  /**
   * The last message of a reply, or its only one.
   * @template {Method} M
   * @param {M} method
   * @param {Request<M>} request
   * @param {AbortSignal} [signal]
   */
  async last(method, request, signal) {
    return present((await this.all(method, request, signal)).at(-1));
  }

  /**
   * @param {BoardRef} board
   * @param {AbortSignal} [signal]
   * @returns {Promise<Board>}
   */
  async getBoard(board, signal) {
    const { definition, cells } = await this.last("getBoard", board, signal);
    if (!cells.length) throw new Error("The board has too many cells to draw.");
    return { definition: present(definition), cells: cells.map(({ to, at }) => ({ to, at: present(at) })) };
  }

  /**
   * @param {Request<"solve">} request
   * @param {AbortSignal} [signal]
   */
  async solve(request, signal) {
    return (await this.all("solve", request, signal)).flatMap(({ words }) => words);
  }

  /**
   * Solve, without the words.
   * @param {Request<"solve">} request
   * @param {AbortSignal} [signal]
   */
  async summarize(request, signal) {
    return present((await this.last("solve", { ...request, limit: 1 }, signal)).summary);
  }

  /**
   * @param {Request<"findPaths">} request
   * @param {AbortSignal} [signal]
   */
  async findPaths(request, signal) {
    const messages = await this.all("findPaths", request, signal);
    return {
      paths: messages.flatMap(({ paths }) => paths),
      truncated: present(messages.at(-1)?.summary).truncated,
    };
  }

  /**
   * @param {Request<"findSolutions">} request
   * @param {AbortSignal} [signal]
   */
  async findSolutions(request, signal) {
    const messages = await this.all("findSolutions", request, signal);
    return {
      solutions: messages.flatMap(({ solutions }) => solutions).map(({ words }) => words),
      truncated: present(messages.at(-1)?.summary).truncated,
    };
  }
}

/**
 * @template T
 * @param {T | undefined} part One that the API always sends.
 */
function present(part) {
  if (part === undefined) throw new Error("The reply is incomplete.");
  return part;
}
