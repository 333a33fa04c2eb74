// A cover: every tile is in exactly one word.

/** @import { Kind } from "./kind.js" */
import { notFound } from "./kind.js";
import { Solvable } from "./solvable.js";

export class Cover extends Solvable {
  /** @type {typeof Kind.suits} */
  static suits = ({ goal }) => goal === "GOAL_COVER";

  /** @type {typeof Kind.making} */
  static making = {
    fields: ["title", "size", "spanningWord", "wordPool", "pickedWordCount"],
    advice: "Give words that fill the board, or more than enough to pick from, or none.",
    keepsKey: true,
    fillsBoard: true,
  };

  name = /** @type {const} */ ("cover");
  trail = /** @type {const} */ ("wide");

  /** @type {Kind["reveal"]} */
  async reveal(valid) {
    if (!this.hasTheme) return super.reveal(valid);
    const words = notFound(await this.game.answers(), valid);
    return { title: this.game.text.result.missed(words.length), words };
  }
}
