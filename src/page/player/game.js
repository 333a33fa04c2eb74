// A board, its tiles and a dictionary, with the engine that answers for them.

/** @import { Client } from "./api.js" */
/** @import { Board, BoardRef, DictionaryInfo, DictionaryRef, Play } from "./messages.js" */
import { Api } from "./api.js";
import { kindOf } from "./kinds/index.js";
import { textFor } from "./languages/index.js";
import { lowerCase } from "./letters.js";
import { tilesByCell } from "./positions.js";
import { BLOCKED, describeTile } from "./tile.js";

/**
 * All that is needed to play, as in a line of a season.
 * @typedef {object} Puzzle
 * @property {BoardRef} board
 * @property {string[]} tiles
 * @property {DictionaryRef} [dictionary]
 * @property {DictionaryRef} [bonusDictionary]
 * @property {number} [minLength]
 * @property {{word: string, spellings?: string[], cells?: number[]}[]} [solution] The maker's words.
 * @property {string} [title]
 * @property {string} [id] Puzzles with one id share a round. By default it is the board, tiles and words.
 * @property {unknown} [origin] Saved with the round, so that the host can open the puzzle again.
 *
 * @typedef {object} Answer A word to find.
 * @property {string} word As it plays.
 * @property {string[]} spellings
 * @property {number[]} cells Empty where they are not known.
 * @property {number} [score]
 * @property {boolean} [bonus]
 * @property {number[]} [positions] Where the tiles are when it is played, in a game that moves them.
 *
 * @typedef {object} Parts
 * @property {Api} api
 * @property {Puzzle} puzzle
 * @property {DictionaryInfo} dictionary
 * @property {Board} board
 * @property {string[]} plainTiles The tiles as they play, which may be without their accents.
 * @property {number[][]} values What each tile's texts score.
 * @property {Answer[]} key
 */

const MOST_PATHS = 1000;

/** It never changes: a new roll is a new game. */
export class Game {
  #ended = new AbortController();
  /** @type {Map<string, Promise<any>>} */
  #replies = new Map();
  #plainTiles;
  #values;

  /** @param {Parts} parts */
  constructor({ api, puzzle, dictionary, board, plainTiles, values, key }) {
    this.#plainTiles = plainTiles;
    this.#values = values;
    this.api = api;
    this.puzzle = puzzle;
    this.board = board;
    this.dictionary = dictionary;
    /** The maker's words. */
    this.key = key;
    this.language = dictionary.language || undefined;
    this.text = textFor(dictionary.language);
    this.minLength = puzzle.minLength || board.definition.minLength;
    /** As they were written, so that they are the same under any dictionary. */
    this.tiles = puzzle.tiles.map((tile, cell) =>
      plainTiles[cell] === BLOCKED ? BLOCKED : lowerCase(tile, this.language),
    );
    const words = (puzzle.solution ?? []).map(({ word }) => word);
    this.id = puzzle.id ?? JSON.stringify([puzzle.board.name, this.tiles.join(" "), ...words]);
    this.kind = new (kindOf(board.definition, key.length > 0))(this);
  }

  /**
   * @param {Client} client
   * @param {Puzzle} puzzle
   * @param {DictionaryInfo} dictionary
   * @param {AbortSignal} [signal]
   */
  static async open(client, puzzle, dictionary, signal) {
    const api = new Api(client);
    const board = await api.getBoard(puzzle.board, signal);
    const game = new Game(await readPuzzle({ api, puzzle, dictionary, board }, signal));
    await game.kind.prepare(signal);
    return game;
  }

  /** A remote dictionary with no list of its own can only be asked word by word. */
  get canListWords() {
    return !this.dictionary.remote || this.dictionary.wordCount > 0;
  }

  /** The fields that name this game in a request. */
  get request() {
    const { board, minLength } = this.puzzle;
    return { board, tiles: this.tiles, dictionary: this.kind.dictionary, minLength };
  }

  /**
   * The puzzle's dictionary.
   * @param {string[]} [added]
   * @returns {DictionaryRef}
   */
  dictionaryWith(added = []) {
    const named = dictionaryOf(this.puzzle, this.dictionary);
    return added.length ? { ...named, words: [...(named.words ?? []), ...added] } : named;
  }

  /** @param {string[]} words They play by the letter rules of the puzzle's dictionary. */
  dictionaryOfOnly(words) {
    return onlyWords(this.dictionaryWith(), words);
  }

  /** @param {number} cell */
  tile(cell) {
    return describeTile(this.tiles[cell], this.dictionary.capitals, this.#values[cell]);
  }

  get openCells() {
    return [...this.tiles.keys()].filter((cell) => this.tiles[cell] !== BLOCKED);
  }

  /**
   * The letters that a tile plays as. A tile that can be several things has none.
   * @param {number} cell
   */
  lettersAt(cell) {
    const { texts } = describeTile(this.#plainTiles[cell], {});
    return texts.length === 1 ? texts[0] : undefined;
  }

  /** @param {number[]} cells */
  spell(cells) {
    return cells.map((cell) => this.lettersAt(cell) ?? "?").join("");
  }

  summary() {
    return this.once("summary", (signal) => this.api.summarize(this.request, signal));
  }

  /** The words on the board. */
  words() {
    return this.once("words", (signal) => this.api.solve(this.request, signal));
  }

  /** The words on the board, and its bonus words. */
  wordsAndBonus() {
    const { bonusDictionary } = this.puzzle;
    if (!bonusDictionary) return this.words();
    return this.once("bonus", (signal) => this.api.solve({ ...this.request, bonusDictionary }, signal));
  }

  /** The words to find, each with its cells. Empty where there is no solution. */
  answers() {
    return this.once("answers", (signal) => this.kind.findAnswers(signal));
  }

  /**
   * @param {Play[][]} rounds Each is judged by itself.
   * @param {AbortSignal} [signal]
   * @param {DictionaryRef} [dictionary] In place of the game's.
   */
  async judge(rounds, signal, dictionary) {
    const players = rounds.map((plays) => ({ plays: plays.map(({ word, cells }) => ({ word, cells })) }));
    const request = {
      ...this.request,
      ...this.kind.judging,
      ...(dictionary && { dictionary }),
      players,
    };
    return (await this.api.last("checkRound", request, signal)).players;
  }

  /**
   * The paths of the start of a word. If it has none, those that have yet to reach a required cell.
   * @param {string} word
   * @param {number[] | undefined} positions
   * @param {AbortSignal} signal
   */
  async paths(word, positions, signal) {
    const tileAt = tilesByCell(positions ?? [...this.tiles.keys()]);
    const tiles = tileAt.map((tile) => this.tiles[tile] ?? BLOCKED);
    const request = {
      board: this.puzzle.board,
      tiles,
      dictionary: this.dictionaryWith(),
      word,
      limit: MOST_PATHS,
    };
    let found = await this.api.findPaths(request, signal);
    const isRelaxed = !found.paths.length && this.board.definition.requiredCells.length > 0;
    if (isRelaxed) {
      const definition = { ...this.board.definition, requiredCells: [] };
      found = await this.api.findPaths({ ...request, board: { definition } }, signal);
    }
    const paths = found.paths.map(({ cells, score }) => ({
      score,
      cells: cells.map((cell) => tileAt[cell]),
    }));
    return { paths, truncated: found.truncated, lacksRequiredCell: isRelaxed };
  }

  /** Whether letters play without their accents. */
  foldsAccents() {
    const request = { board: { name: "1x1" }, tiles: ["é"], dictionary: this.dictionaryOfOnly(["e"]) };
    return this.once("folds", async (signal) => (await this.api.summarize(request, signal)).tiles[0] === "e");
  }

  /**
   * Asks the engine once, unless that fails.
   * @template T
   * @param {string} question
   * @param {(signal: AbortSignal) => Promise<T>} ask
   * @returns {Promise<T>}
   */
  once(question, ask) {
    const reply = this.#replies.get(question) ?? ask(this.#ended.signal);
    this.#replies.set(question, reply);
    reply.catch(() => this.#replies.get(question) === reply && this.#replies.delete(question));
    return reply;
  }

  /** Stops whatever the engine is still working out for this game. */
  pause() {
    this.#ended.abort();
    this.#ended = new AbortController();
  }
}

/**
 * Asks the engine how a puzzle's tiles and words play.
 * @param {Pick<Parts, "api" | "puzzle" | "dictionary" | "board">} given
 * @param {AbortSignal} [signal]
 * @returns {Promise<Parts>}
 */
export async function readPuzzle(given, signal) {
  const { api, puzzle, dictionary: info } = given;
  const { board, tiles, solution = [] } = puzzle;
  const named = dictionaryOf(puzzle, info);
  const { scoring } = given.board.definition;
  const hasValues =
    scoring && (scoring.letterValuesFromWords || Object.keys(scoring.letterValues).length > 0);
  // A list of one word makes the search free, but letter values may be made from the whole list.
  const dictionary = hasValues && info.wordCount ? named : onlyWords(named, ["a"]);
  const summary = await api.summarize({ board, tiles, dictionary }, signal);

  const words = solution.map(({ word }) => word);
  const own = { board, tiles, dictionary: onlyWords(named, words), words };
  const results = words.length ? (await api.last("checkWords", own, signal)).results : [];
  const key = solution.map(({ word, spellings, cells = [] }, index) => ({
    word: results[index].key,
    spellings: spellings?.length ? spellings : [word],
    cells,
  }));
  return { ...given, plainTiles: summary.tiles, values: summary.tileValues.map(({ values }) => values), key };
}

/** @type {(dictionary: DictionaryRef, words: string[]) => DictionaryRef} */
export const onlyWords = ({ name, language }, words) =>
  name ? { name, words, onlyWords: true } : { language, words };

/**
 * It asks for no version, so that a puzzle still plays after its list is corrected.
 * @type {(puzzle: Puzzle, info: DictionaryInfo) => DictionaryRef}
 */
const dictionaryOf = ({ dictionary }, { name }) =>
  dictionary ? { ...dictionary, version: undefined } : { name };
