// The end of a round: how it went, and the words that were missed.

/** @import { Game } from "./game.js" */
/** @import { Review } from "./kinds/kind.js" */
/** @import { Round } from "./rounds.js" */
/** @import { Scorecard } from "./scorecard.js" */
/** @import { Stage } from "./stage.js" */
import { byId } from "./dom.js";
import { Task } from "./task.js";
import { WordList } from "./word-list.js";

export class Result {
  #reviewing = new Task(byId("result-error"));
  #missed;
  #missedBonus;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#missed = new WordList(byId("missed"), stage);
    this.#missedBonus = new WordList(byId("missed-bonus"), stage);
  }

  /**
   * @param {Game} game
   * @param {Round} round
   * @param {Scorecard} scorecard
   */
  show(game, { ending, hints }, scorecard) {
    const { result } = game.text;
    const lead = ending === "timeUp" && result.timeUp;
    const sentences = (/** @type {unknown[]} */ ...parts) => [lead, ...parts].filter(Boolean).join(" ");
    this.#reviewing.cancel();
    this.#write(game, { summary: sentences(ending && scorecard.isBehind && result.scoring) });
    if (!ending || scorecard.isBehind) return;
    this.#reviewing.run(async (signal) => {
      const [valid, bonus, waiting] = [
        scorecard.those("valid"),
        scorecard.those("bonus"),
        scorecard.those("waiting"),
      ];
      const review = await game.kind.review({ valid, bonus, isWon: scorecard.isWon, hints });
      signal.throwIfAborted();
      const summary = sentences(
        review.summary,
        bonus.length && result.bonus(bonus.length),
        waiting.length && result.waiting(waiting.length),
      );
      this.#write(game, { ...review, summary });
    });
  }

  /**
   * @param {Game} game
   * @param {Review} review
   */
  #write({ text }, { summary, title = "", words = [], bonus = [], share }) {
    byId("result-summary").textContent = summary;
    byId("missed-title").textContent = title;
    byId("missed-bonus-title").textContent = bonus.length ? text.result.missedBonus(bonus.length) : "";
    byId("result-share").hidden = share === undefined;
    byId("result-share", HTMLProgressElement).value = share ?? 0;
    this.#missed.show(words);
    this.#missedBonus.show(bonus);
  }
}
