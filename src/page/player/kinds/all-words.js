// Every word that the board has is to be found, and none is listed.

import { Kind } from "./kind.js";

export class AllWords extends Kind {
  /** @type {typeof Kind.suits} */
  static suits = ({ goal }) => goal === "GOAL_ALL_WORDS";

  name = /** @type {const} */ ("allWords");
  /** @type {number | undefined} */
  #wordCount;

  /** @type {Kind["prepare"]} */
  async prepare() {
    if (this.game.canListWords) this.#wordCount = (await this.game.summary()).wordCount;
  }

  /** @type {Kind["progress"]} */
  progress(valid) {
    return { figure: valid.length, total: this.#wordCount, unit: "words" };
  }
}
