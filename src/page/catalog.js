// What the server has loaded, and what it could not load.

/** @import { Api } from "./player/api.js" */
/** @import { BoardInfo, DictionaryInfo, FileError } from "./player/messages.js" */

/** Lists of words to keep off boards, which nobody should be offered to play with. */
const BLOCK_LISTS = /-(offensive|slurs)$/;

/** Fires `change` when a listing differs from the one before. */
export class Catalog extends EventTarget {
  /** @type {BoardInfo[]} */
  boards = [];
  /** @type {FileError[]} */
  errors = [];
  /** @type {DictionaryInfo[]} */
  #dictionaries = [];
  #listing = "";

  /** @param {Api} api */
  constructor(api) {
    super();
    this.api = api;
  }

  async refresh() {
    const { api } = this;
    const [boards, dictionaries] = await Promise.all([
      api.last("listBoards", {}),
      api.last("listDictionaries", {}),
    ]);
    const listing = JSON.stringify([boards, dictionaries]);
    if (listing === this.#listing) return;
    this.#listing = listing;
    this.boards = boards.boards;
    this.#dictionaries = dictionaries.dictionaries;
    this.errors = [...boards.errors, ...dictionaries.errors];
    this.dispatchEvent(new Event("change"));
  }

  /** Those to offer a player. */
  get dictionaries() {
    return this.#dictionaries.filter(({ name }) => !BLOCK_LISTS.test(name));
  }

  get defaultDictionary() {
    return this.#dictionaries.find(({ isDefault }) => isDefault);
  }

  /** @param {string} name It may have a size, as in `word-search:15x17`. */
  board(name) {
    return this.boards.find((info) => info.name === withoutSize(name));
  }

  /** @param {string} [name] */
  dictionary(name) {
    return this.#dictionaries.find((info) => info.name === name);
  }
}

/** @param {string} board */
export const withoutSize = (board) => board.replace(/:\d+x\d+$/, "");
