// A game that a link or the pickers name, played with the server's present files.

/** @import { Catalog } from "./catalog.js" */
/** @import { Parts } from "./player/game.js" */
/** @import { Board, DictionaryInfo, GeneratedBoard } from "./player/messages.js" */
import { copyOf, keepCopy } from "./board-copies.js";
import { ApiError } from "./player/errors.js";
import { Game, readPuzzle } from "./player/game.js";
import { kindOf } from "./player/kinds/index.js";

/**
 * @typedef {object} Choice
 * @property {string} [board]
 * @property {string} [dictionary]
 * @property {string} [bonus] A second dictionary, whose words are shown apart.
 * @property {string[]} [tiles] With none, the dice are rolled.
 * @property {string[]} [words] A puzzle's own words, as they play.
 * @property {string[]} [spellings] Each of those as its maker wrote it, or empty where that is the same.
 * @property {string} [title]
 *
 * @typedef {object} Source
 * @property {Choice & {board: string}} choice
 * @property {string} [boardVersion] A plain rectangle has none.
 * @property {DictionaryInfo} [bonus]
 * @property {string[]} [rollWarnings] Set where the tiles are a new roll, and nobody chose them.
 * @property {boolean} isDetached Whether it is played on the browser's copy of a file that is gone or changed.
 */

export const DEFAULT_BOARD = "classic";

export class ChosenGame extends Game {
  #parts;
  #source;

  /**
   * @param {Parts} parts
   * @param {Source} source
   */
  constructor(parts, source) {
    super(parts);
    this.#parts = parts;
    this.#source = source;
    this.choice = { ...source.choice, tiles: this.tiles };
    this.bonus = source.bonus;
    this.isRolled = Boolean(source.rollWarnings);
    this.isDetached = source.isDetached;
    /** For whoever keeps the server's files, and not for players. */
    this.warnings = [...parts.dictionary.warnings, ...(source.rollWarnings ?? [])];
    // A round stays with its board's name and tiles, whatever becomes of the file or the dictionary.
    this.id = JSON.stringify([this.choice.board, this.tiles.join(" "), ...(this.choice.words ?? [])]);
    this.puzzle = { ...this.puzzle, origin: this.choice };
  }

  /**
   * @param {Choice} asked
   * @param {Catalog} catalog
   * @param {AbortSignal} signal
   */
  static async choose(asked, catalog, signal) {
    const { api } = catalog;
    const name = asked.board || DEFAULT_BOARD;
    const [dictionary, bonus] = dictionariesOf(asked, catalog);
    if (!dictionary) throw new Error("This server has no default dictionary.");
    const boardVersion = catalog.board(name)?.version;
    const { board, isDetached } = await findBoard(name, asked.tiles?.length, catalog, signal);
    const named = {
      board: isDetached ? { definition: board.definition } : { name },
      dictionary: { name: dictionary.name },
    };
    const rolled = asked.tiles
      ? undefined
      : await api.last("generateBoard", { ...named, avoidOffensive: true }, signal);
    const choice = {
      ...asked,
      ...(rolled && puzzleOf(rolled, board)),
      board: name,
      dictionary: asked.dictionary || dictionary.name,
    };
    const { tiles = [], words = [], spellings = [], title } = choice;
    const solution = words.map((word, index) => ({ word, spellings: [spellings[index] || word] }));
    const puzzle = { ...named, bonusDictionary: bonus && { name: bonus.name }, tiles, solution, title };
    const parts = await readPuzzle({ api, puzzle, dictionary, board }, signal);
    const game = new ChosenGame(parts, {
      choice,
      boardVersion,
      bonus,
      rollWarnings: rolled?.warnings,
      isDetached,
    });
    await game.kind.prepare(signal);
    return game;
  }

  /**
   * This game with other tiles and no words of its own. It asks the server nothing, and so shows no values.
   * @param {string[]} tiles As the server wrote them.
   */
  withTiles(tiles) {
    const { board, dictionary, bonus } = this.choice;
    const puzzle = { ...this.puzzle, tiles, solution: [], title: undefined };
    return new ChosenGame(
      { ...this.#parts, puzzle, plainTiles: tiles, values: [], key: [] },
      { ...this.#source, choice: { board, dictionary, bonus }, rollWarnings: undefined },
    );
  }

  /** @param {Catalog} catalog */
  isCurrent(catalog) {
    const now = [catalog.board(this.choice.board)?.version, ...dictionariesOf(this.choice, catalog)];
    return JSON.stringify(now) === JSON.stringify([this.#source.boardVersion, this.dictionary, this.bonus]);
  }

  /** How the game differs from the one that was asked for. */
  get caveats() {
    const { choice, dictionary, bonus } = this;
    const { boardVersion, rollWarnings } = this.#source;
    const lacks = (/** @type {string} */ name) => `This server has no dictionary named ${name}`;
    const fate = boardVersion ? "now has another shape" : "is gone from the server";
    return [
      this.isDetached && `The board ${choice.board} ${fate}. You can still finish this round.`,
      choice.dictionary !== dictionary.name &&
        `${lacks(choice.dictionary ?? "")}, so ${dictionary.name} is used.`,
      rollWarnings?.some((warning) => warning.includes("offensive")) &&
        "This roll may spell offensive words.",
      choice.bonus && !bonus && `${lacks(choice.bonus)}, so there are no bonus words.`,
    ].filter((caveat) => typeof caveat === "string");
  }
}

/**
 * The part of a choice that a generated board decides.
 * @param {GeneratedBoard} generated
 * @param {Board} board
 */
export function puzzleOf({ tiles, solution }, { definition }) {
  const key = kindOf(definition, true).making.keepsKey ? solution : [];
  return {
    tiles,
    words: key.map(({ word }) => word),
    spellings: key.map(({ spellings }) => spellings[0] ?? ""),
  };
}

/**
 * The server's board, or the browser's copy where only that fits the tiles.
 * @param {string} name
 * @param {number | undefined} tileCount
 * @param {Catalog} catalog
 * @param {AbortSignal} signal
 */
async function findBoard(name, tileCount, catalog, signal) {
  const copy = tileCount ? copyOf(name, tileCount) : undefined;
  try {
    const board = await catalog.api.getBoard({ name }, signal);
    if (copy && board.cells.length !== tileCount) return { board: copy, isDetached: true };
    if (catalog.board(name)) keepCopy(name, board);
    return { board, isDetached: false };
  } catch (error) {
    if (copy && error instanceof ApiError && !error.isTransient) return { board: copy, isDetached: true };
    throw error;
  }
}

/**
 * @param {Choice} choice
 * @param {Catalog} catalog
 */
function dictionariesOf({ dictionary, bonus }, catalog) {
  return [catalog.dictionary(dictionary) ?? catalog.defaultDictionary, catalog.dictionary(bonus)];
}
