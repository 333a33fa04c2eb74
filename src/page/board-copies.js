// The browser's copies of the boards that it has shown, so that a round outlasts its board's file.

/** @import { Board } from "./player/messages.js" */
import { browserStore } from "./player/storage.js";

const COPIES_KEPT = 20;
/** In characters. A larger board would crowd the rounds out of storage, so it lasts as long as the page. */
const LARGEST_SAVED = 50_000;

/** @type {Map<string, Board>} */
const large = new Map();

/** @returns {[string, Board][]} The newest first. */
const saved = () => browserStore.getJson("boards") ?? [];

/**
 * @param {string} name
 * @param {Board} board
 */
export function keepCopy(name, board) {
  const id = `${name} ${board.cells.length}`;
  if (JSON.stringify(board).length > LARGEST_SAVED) return void large.set(id, board);
  const others = saved().filter(([other]) => other !== id);
  browserStore.set("boards", JSON.stringify([[id, board], ...others].slice(0, COPIES_KEPT)));
}

/**
 * @param {string} name
 * @param {number} cellCount
 */
export function copyOf(name, cellCount) {
  const id = `${name} ${cellCount}`;
  return large.get(id) ?? new Map(saved()).get(id);
}
