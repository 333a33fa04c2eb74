// All that differs between kinds of game. The defaults are for a puzzle with a set of words to find.
// A kind says what to ask the engine and what to show. It rules on nothing, and touches no element.

/** @import { Answer, Game } from "../game.js" */
/** @import { Text } from "../languages/index.js" */
/** @import { BoardDefinition, CheckedWord, DictionaryRef, Play, PlayerResult, Request } from "../messages.js" */
import { lowerCase, spelling, splitWords } from "../letters.js";

/**
 * @typedef {{figure: number, total?: number, unit: "points" | "words" | "tiles"}} Progress
 * @typedef {{text: string, isFound: boolean} | {blanks: number}} Target A word to find, or only its length.
 * @typedef {{next: Answer} | {takeBack: CheckedWord[]}} Hint With nothing to take back, there is no way on.
 * @typedef {{valid: CheckedWord[], bonus: CheckedWord[], isWon: boolean, hints: number}} Standing
 * @typedef {{summary: string, title?: string, words?: Answer[], bonus?: Answer[], share?: number}} Review
 */

export class Kind {
  /** @type {(definition: BoardDefinition, hasKey: boolean) => boolean} */
  static suits = () => false;

  /** For whoever makes such a game: the fields of GenerateBoard that are worth offering, and what to give. */
  static making = {
    /** @type {(keyof Request<"generateBoard"> | "size" | "title")[]} */
    fields: [
      "minWordCount",
      "maxWordCount",
      "minLongestWord",
      "minMedianRank",
      "maxMedianRank",
      "maximizeScore",
      "useEveryTile",
      "ignoreDice",
    ],
    advice: "To make a puzzle, pick its board first.",
    /** Whether the words that are laid are the puzzle's own, and go in its link. */
    keepsKey: false,
    /** Whether those words use every tile. */
    fillsBoard: false,
  };

  /** @type {keyof Text["kinds"]} */
  name = "free";
  /** Whether words are played for points. */
  isScored = false;
  /** Whether the words to find are on show, so that only tracing one finds it. */
  listsWords = false;
  /** Whether a word decides what can follow it. FindSolutions solves such a game. */
  hasSolutions = false;
  /** @type {"none" | "wide" | "thin" | "tiles"} How a word stays on the board. */
  trail = "none";
  /** @type {number[] | undefined} Where the tiles start, in a game that moves them. */
  start;

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
  }

  /** @type {(signal?: AbortSignal) => Promise<void>} Asks for whatever is needed to draw the board. */
  async prepare() {}

  /** Whether the maker's words are the only ones to find, and all others are bonus words. */
  get hasTheme() {
    return false;
  }

  /** Whether there can be hints and answers. */
  get canSolve() {
    return this.hasTheme || this.game.canListWords;
  }

  /** @returns {DictionaryRef} Every word that the game knows, but for its bonus dictionary. */
  get dictionary() {
    return this.game.dictionaryWith(this.hasTheme ? wordsOf(this.game.key) : []);
  }

  /** @returns {Pick<Request<"checkRound">, "board" | "dictionary" | "bonusDictionary">} */
  get judging() {
    const { game } = this;
    const { bonusDictionary } = game.puzzle;
    if (!this.hasTheme) return { dictionary: this.dictionary, bonusDictionary };
    return {
      dictionary: game.dictionaryOfOnly(wordsOf(game.key)),
      bonusDictionary: bonusDictionary ?? game.dictionaryWith(),
    };
  }

  /**
   * What a player means by the text in the field.
   * @param {string} typed
   * @param {number[]} cells Those that were traced.
   * @returns {Play[]}
   */
  read(typed, cells) {
    const plain = (/** @type {string} */ text) => lowerCase(text.trim(), this.game.language);
    const own = this.game.key.find((answer) => plain(spelling(answer)) === plain(typed));
    return (own ? [own.word] : splitWords(typed)).map((word) => ({ word, cells }));
  }

  /**
   * @param {Play[]} plays
   * @param {(rounds: Play[][]) => Promise<PlayerResult[]>} check Has the engine judge each round.
   * @returns {Promise<PlayerResult>}
   */
  async judge(plays, check) {
    return (await check([plays]))[0];
  }

  /**
   * @param {CheckedWord[]} valid
   * @returns {Progress}
   */
  progress(valid) {
    const { key, openCells } = this.game;
    return this.hasTheme
      ? { figure: valid.length, total: new Set(wordsOf(key)).size, unit: "words" }
      : { figure: new Set(valid.flatMap(({ cells }) => cells)).size, total: openCells.length, unit: "tiles" };
  }

  /** @type {(valid: CheckedWord[]) => number | undefined} Where the next word must start. */
  nextCell() {
    return undefined;
  }

  /** @type {(valid: CheckedWord[]) => Promise<Target[]>} What the player is told of the words to find. */
  async targets() {
    return [];
  }

  /** @type {(signal: AbortSignal) => Promise<Answer[]>} Call `Game.answers`, which remembers them. */
  async findAnswers() {
    const words = await this.game.words();
    // The commonest come first, since they make the best hints.
    return words
      .filter(({ rank }) => rank)
      .sort((a, b) => a.rank - b.rank)
      .concat(words.filter(({ rank }) => !rank));
  }

  /** @type {(valid: CheckedWord[], signal: AbortSignal) => Promise<Hint>} */
  async hint(valid) {
    const next = notFound(await this.game.answers(), valid).find(({ cells }) => cells.length);
    return next ? { next } : { takeBack: [] };
  }

  /**
   * How a round went, once it is over.
   * @param {Standing} standing
   * @returns {Promise<Review>}
   */
  async review({ valid, isWon, hints }) {
    const { result } = this.game.text;
    if (isWon) return { summary: result.solved(valid.length, hints) };
    if (!this.canSolve) return { summary: result.notSolved, title: result.remoteHasNoSolution };
    return { summary: result.notSolved, ...(await this.reveal(valid)) };
  }

  /**
   * What a player who gives up is shown.
   * @param {CheckedWord[]} valid
   * @returns {Promise<{title: string, words: Answer[]}>}
   */
  async reveal(valid) {
    const words = notFound(await this.game.answers(), valid);
    return { title: this.game.text.result.missed(words.length), words };
  }
}

/** @param {{word: string}[]} words */
export const wordsOf = (words) => words.map(({ word }) => word);

/**
 * @template {{word: string}} Word
 * @param {Word[]} words
 * @param {CheckedWord[]} found
 */
export function notFound(words, found) {
  const keys = new Set(found.map(({ key }) => key));
  return words.filter(({ word }) => !keys.has(word));
}
