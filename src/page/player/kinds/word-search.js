// A word search: its words are listed, and each lies in a straight line.

import { spelling } from "../letters.js";
import { Kind, wordsOf } from "./kind.js";

export class WordSearch extends Kind {
  /** @type {typeof Kind.suits} */
  static suits = ({ grid }, hasKey) => Boolean(grid?.straight) && hasKey;

  /** @type {typeof Kind.making} */
  static making = {
    fields: ["title", "size", "wordPool", "pickedWordCount", "message", "noSharedCells"],
    advice: "Give the words to hide, or none to have some picked.",
    keepsKey: true,
    fillsBoard: false,
  };

  name = /** @type {const} */ ("wordSearch");
  listsWords = true;
  trail = /** @type {const} */ ("wide");

  get hasTheme() {
    return true;
  }

  /** A straight grid with words to find is a word search even where its file names no goal. */
  get judging() {
    const { definition } = this.game.board;
    const goal = /** @type {const} */ ("GOAL_ALL_WORDS");
    return {
      ...super.judging,
      ...(definition.goal !== goal && { board: { definition: { ...definition, goal } } }),
    };
  }

  /**
   * A word is often marked from its far end.
   * @type {Kind["read"]}
   */
  read(typed, cells) {
    const { game } = this;
    const [backwards, words] = [cells.toReversed(), wordsOf(game.key)];
    const isBackwards = words.includes(game.spell(backwards)) && !words.includes(game.spell(cells));
    return isBackwards ? [{ word: game.spell(backwards), cells: backwards }] : super.read(typed, cells);
  }

  /** @type {Kind["targets"]} */
  async targets(valid) {
    return this.#listed.map((answer) => ({
      text: spelling(answer),
      isFound: valid.some(({ key }) => key === answer.word),
    }));
  }

  /** @type {Kind["findAnswers"]} */
  async findAnswers(signal) {
    const listed = this.#listed;
    const [{ results }] = await this.game.judge([listed], signal);
    return listed.map((answer, index) => ({ ...answer, cells: results[index].cells }));
  }

  get #listed() {
    const { compare } = new Intl.Collator(this.game.language);
    return this.game.key.toSorted((a, b) => compare(spelling(a), spelling(b)));
  }
}
