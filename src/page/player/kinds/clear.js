// Falling tiles: a word's tiles go, and the rest fall. The engine says where they land.

/** @import { Kind, Target } from "./kind.js" */
import { ifRefused } from "../errors.js";
import { letterCount, spelling } from "../letters.js";
import { Solvable } from "./solvable.js";

export class Clear extends Solvable {
  /** @type {typeof Kind.suits} */
  static suits = ({ goal }) => goal === "GOAL_CLEAR";

  /** @type {typeof Kind.making} */
  static making = {
    fields: ["title", "size", "wordPool", "pickedWordCount"],
    advice: "Give words that fill the board, or more than enough to pick from, or none.",
    keepsKey: true,
    fillsBoard: true,
  };

  name = /** @type {const} */ ("clear");
  /** A word's tiles need not touch until others have gone. */
  trail = /** @type {const} */ ("tiles");

  /** @type {Kind["prepare"]} */
  async prepare(signal) {
    const { api, request } = this.game;
    const unplayed = { ...request, dictionary: this.game.dictionaryOfOnly(["a"]), players: [{ plays: [] }] };
    this.start = (await api.last("checkRound", unplayed, signal)).players[0].positions;
  }

  /**
   * A row of blanks for each word. With no maker's words they are those of one solution, for as long as
   * the player's words fit them.
   * @type {Kind["targets"]}
   */
  async targets(valid) {
    const { game } = this;
    const answers = this.hasTheme || !this.canSolve ? game.key : await game.answers().catch(ifRefused([]));
    /** @type {Target[]} */
    const targets = answers.map(({ word }) => ({ blanks: letterCount(word) }));
    for (const { key, spellings } of valid) {
      const fits = (/** @type {Target} */ target) => "blanks" in target && target.blanks === letterCount(key);
      const own = answers.findIndex(({ word }, index) => word === key && fits(targets[index]));
      const index = own < 0 ? targets.findIndex(fits) : own;
      if (index < 0) return [];
      targets[index] = { text: spelling(answers[own] ?? { word: key, spellings }), isFound: true };
    }
    return targets;
  }

  /** @type {Kind["findAnswers"]} */
  async findAnswers(signal) {
    const answers = await super.findAnswers(signal);
    const openings = answers.map((_, index) => answers.slice(0, index));
    const rounds = answers.length ? await this.game.judge(openings, signal) : [];
    return answers.map((answer, index) => ({ ...answer, positions: rounds[index].positions }));
  }
}
