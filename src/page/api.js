// The calls that the page makes. Every path, verdict and score on the page comes from one of them.

/** @import * as m from "./messages.js" */
import { call, stream } from "./transport.js";

/**
 * @typedef {{name: string} | {definition: m.BoardDefinition}} BoardRef
 * @typedef {{board: BoardRef, tiles: string[]}} OnBoard
 * @typedef {OnBoard & {dictionary: {name: string} | {words: string[]}}} InGame
 * @typedef {{words: m.FoundWord[], score: number}} Solution
 */

/** @returns {Promise<{boards: m.BoardInfo[], errors: m.FileError[]}>} */
export const listBoards = () => call("boards");

/** @returns {Promise<{dictionaries: m.DictionaryInfo[], errors: m.FileError[]}>} */
export const listDictionaries = () => call("dictionaries");

/**
 * @param {string} name
 * @param {AbortSignal} [signal]
 * @returns {Promise<m.Board>}
 */
export async function getBoard(name, signal) {
  return { name, ...(await call(`boards/${encodeURIComponent(name)}`, undefined, signal)) };
}

/**
 * @param {string} name
 * @returns {AsyncGenerator<{words: string[], nonWords: string[]}>}
 */
export const listKnownWords = (name) => stream("list-known-words", { name });

/**
 * The tiles as the server understands them. A list of one word makes the search free.
 * @param {{board: BoardRef, letters?: string, tiles?: string[]}} request
 * @param {AbortSignal} signal
 */
export async function readTiles(request, signal) {
  return (await summarize({ ...request, dictionary: { words: ["a"] } }, signal)).tiles;
}

/**
 * @param {InGame} request
 * @param {AbortSignal} signal
 * @returns {Promise<Solution>}
 */
export async function solve(request, signal) {
  const messages = await collect(stream("solve", request, signal));
  return { words: messages.flatMap((message) => message.words), score: messages.at(-1).summary.score };
}

/**
 * @param {InGame} request
 * @param {AbortSignal} signal
 */
export async function statistics(request, signal) {
  return (await summarize({ ...request, includeStatistics: true }, signal)).statistics;
}

/**
 * @param {OnBoard & {word: string}} request
 * @param {AbortSignal} signal
 * @returns {Promise<{paths: m.Path[], truncated: boolean}>}
 */
export async function findPaths(request, signal) {
  const messages = await collect(stream("find-paths", request, signal));
  return {
    paths: messages.flatMap((message) => message.paths),
    truncated: messages.at(-1).summary.truncated,
  };
}

/**
 * @param {InGame & {words: string[]}} request
 * @param {AbortSignal} signal
 * @returns {Promise<m.CheckedWord[]>}
 */
export async function checkWords(request, signal) {
  return request.words.length ? (await call("check-words", request, signal)).results : [];
}

/**
 * @param {BoardRef} board
 * @param {string} word
 * @param {AbortSignal} signal
 * @returns {Promise<m.Boggleability>}
 */
export async function checkBoggleable(board, word, signal) {
  const messages = await collect(stream("check-boggleable", { board, words: [word] }, signal));
  return messages.flatMap((message) => message.results)[0];
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {AsyncGenerator<m.GeneratedBoard>}
 */
export const generateBoard = (request, signal) => stream("generate-board", request, signal);

/**
 * @param {{board: BoardRef, dictionary: {name: string}}} request
 * @param {AbortSignal} signal
 */
export async function roll(request, signal) {
  const boards = await collect(generateBoard(request, signal));
  return boards[boards.length - 1].tiles;
}

/**
 * @param {object} request
 * @param {AbortSignal} signal
 * @returns {Promise<m.SolveSummary>}
 */
async function summarize(request, signal) {
  return (await collect(stream("solve", { ...request, limit: 1 }, signal))).at(-1).summary;
}

/**
 * @template T
 * @param {AsyncIterable<T>} messages
 */
async function collect(messages) {
  const all = [];
  for await (const message of messages) all.push(message);
  return all;
}
