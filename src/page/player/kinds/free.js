// Free play: each word stands alone, and scores.

import { Kind, notFound } from "./kind.js";

export class Free extends Kind {
  isScored = true;

  /**
   * Of the plays of one word, the best is the one that counts.
   * @type {Kind["judge"]}
   */
  async judge(plays, check) {
    const round = await super.judge(plays, check);
    const results = [...round.results];
    const counted = (/** @type {number} */ at) =>
      results.findIndex(({ key, status }) => key === results[at].key && status === "WORD_STATUS_VALID");
    // A word that was typed has its best path already.
    const repeats = [...results.keys()].filter((at) => counted(at) < at && plays[counted(at)]?.cells.length);
    const alone = repeats.length ? await check(repeats.map((at) => [plays[at]])) : [];
    repeats.forEach((at, index) => {
      const [[again], best] = [alone[index].results, counted(at)];
      if (again.status !== "WORD_STATUS_VALID" || again.score <= results[best].score) return;
      results[best] = { ...results[best], status: "WORD_STATUS_REPEATED", score: 0 };
      results[at] = again;
    });
    const found = results.filter(({ status, bonus }) => status === "WORD_STATUS_VALID" && !bonus).length;
    return { ...round, results, goalMet: found > 0 && found === (await this.#wordCount()) };
  }

  /** @type {Kind["progress"]} */
  progress(valid) {
    return { figure: valid.reduce((sum, { score }) => sum + score, 0), unit: "points" };
  }

  /** @type {Kind["review"]} */
  async review({ valid, bonus }) {
    const { game } = this;
    const { result } = game.text;
    if (!game.canListWords) return { summary: result.found(valid.length), title: result.remoteHasNoWords };
    const [all, { wordCount, score }] = await Promise.all([game.wordsAndBonus(), game.summary()]);
    const missed = notFound(all, [...valid, ...bonus]).sort((a, b) => b.score - a.score);
    const words = missed.filter(({ bonus }) => !bonus);
    const listed = wordCount - words.length;
    return {
      summary: game.dictionary.remote
        ? result.foundListed(valid.length, listed, wordCount)
        : result.foundOf(listed, wordCount, score),
      title: result.missed(words.length),
      words,
      bonus: missed.filter(({ bonus }) => bonus),
      share: wordCount ? listed / wordCount : 1,
    };
  }

  /** Words are judged whether or not the board's can be counted. */
  async #wordCount() {
    if (this.game.dictionary.remote) return undefined;
    return (await this.game.summary().catch(() => undefined))?.wordCount;
  }
}
