/** @import { Board, DictionaryInfo, Statistics } from "./messages.js" */
import * as api from "./api.js";

/** A board, its tiles and a dictionary. It never changes: a new roll is a new game. */
export class Game {
  #ended = new AbortController();
  /** @type {Promise<api.Solution> | undefined} */
  #solution;
  /** @type {Promise<Statistics | undefined> | undefined} */
  #statistics;

  /**
   * @param {Board} board
   * @param {DictionaryInfo} dictionary
   * @param {string[]} tiles
   */
  constructor(board, dictionary, tiles) {
    this.board = board;
    this.dictionary = dictionary;
    this.tiles = tiles;
  }

  /**
   * Rolls the dice, unless there are letters or tiles to read.
   * @param {{board: string, dictionary: DictionaryInfo, letters?: string, tiles?: string[]}} choice
   * @param {AbortSignal} signal
   */
  static async open({ board: name, dictionary, letters, tiles }, signal) {
    const board = await api.getBoard(name, signal);
    if (!board.cells.length) throw new Error(`The board ${name} has too many cells to draw.`);
    const shown = await (letters || tiles
      ? api.readTiles({ board: { name }, letters, tiles }, signal)
      : api.roll({ board: { name }, dictionary: { name: dictionary.name } }, signal));
    return new Game(board, dictionary, shown);
  }

  /** The fields that name this game in a request. */
  get request() {
    return {
      board: { name: this.board.name },
      tiles: this.tiles,
      dictionary: { name: this.dictionary.name },
    };
  }

  /** A remote dictionary with no list of its own can only be asked word by word. */
  get canListWords() {
    return !this.dictionary.remote || this.dictionary.wordCount > 0;
  }

  /** @param {Game} other */
  looksLike(other) {
    return this.board.name === other.board.name && this.tiles.join(" ") === other.tiles.join(" ");
  }

  solution() {
    return (this.#solution ??= api.solve(this.request, this.#ended.signal).catch((error) => {
      this.#solution = undefined;
      throw error;
    }));
  }

  statistics() {
    return (this.#statistics ??= api.statistics(this.request, this.#ended.signal).catch((error) => {
      this.#statistics = undefined;
      throw error;
    }));
  }

  /** Stops whatever the server is still working out for this game. */
  end() {
    this.#ended.abort();
  }
}
