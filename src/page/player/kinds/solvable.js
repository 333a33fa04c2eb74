// What the games that FindSolutions solves have in common: a word can lead to a dead end.

/** @import { Answer } from "../game.js" */
/** @import { CheckedWord, Request } from "../messages.js" */
import { ifRefused } from "../errors.js";
import { Kind, notFound, wordsOf } from "./kind.js";

export class Solvable extends Kind {
  hasSolutions = true;

  get hasTheme() {
    return this.game.key.length > 0;
  }

  get canSolve() {
    return this.game.key.length > 0 || this.game.canListWords;
  }

  /** The maker's words count even where the dictionary lacks them. */
  get dictionary() {
    return this.game.dictionaryWith(wordsOf(this.game.key));
  }

  /**
   * Solutions, with their words spelt as the maker gave them.
   * @param {Request<"findSolutions">} request What differs from the game's own.
   * @param {AbortSignal} signal
   * @returns {Promise<{solutions: Answer[][], truncated: boolean}>}
   */
  async findSolutions(request, signal) {
    const { game } = this;
    const whole = { ...game.request, dictionary: this.judging.dictionary, ...request };
    const { solutions, truncated } = await game.api.findSolutions(whole, signal);
    const spelt = (/** @type {Answer} */ found) => ({
      ...found,
      spellings: (game.key.find(({ word }) => word === found.word) ?? found).spellings,
    });
    return { solutions: solutions.map((words) => words.map(spelt)), truncated };
  }

  /** @type {Kind["findAnswers"]} */
  async findAnswers(signal) {
    const { game } = this;
    if (game.key.length && game.key.every(({ cells }) => cells.length)) return game.key;
    const includeWords = wordsOf(game.key);
    const own = includeWords.length
      ? await this.#first({ dictionary: game.dictionaryOfOnly(includeWords), includeWords }, signal).catch(
          ifRefused(undefined),
        )
      : undefined;
    return own ?? (await this.#first({}, signal)) ?? [];
  }

  /**
   * A word is only ever given as part of a whole solution that goes on from the player's words.
   * @type {Kind["hint"]}
   */
  async hint(valid, signal) {
    const answers = await this.game.answers();
    for (let kept = valid.length; answers.length && kept >= 0; kept--) {
      const next = await this.#nextWord(valid.slice(0, kept), answers, signal);
      if (next) return kept < valid.length ? { takeBack: valid.slice(kept) } : { next };
    }
    return { takeBack: [] };
  }

  /** @type {Kind["reveal"]} */
  async reveal() {
    const { result } = this.game.text;
    const words = await this.game.answers();
    return { title: words.length ? result.oneSolution : result.noSolution, words };
  }

  /**
   * The answers' own words are tried first: they are few, and they are the ones that the maker meant.
   * @param {CheckedWord[]} valid
   * @param {Answer[]} answers
   * @param {AbortSignal} signal
   */
  async #nextWord(valid, answers, signal) {
    if (!valid.length) return answers[0];
    const { game } = this;
    const played = valid.map(({ key, cells }) => ({ word: key, cells }));
    // A remote dictionary's list need not have the words that were played.
    const words = wordsOf([...answers, ...played]);
    const mayUseAny = !this.hasTheme && game.canListWords;
    for (const dictionary of [
      game.dictionaryOfOnly(words),
      ...(mayUseAny ? [game.dictionaryWith(words)] : []),
    ]) {
      // A search that is too hard finds no way on, and the player is sent back to where there is one.
      const solution = await this.#first({ dictionary, played }, signal).catch(ifRefused(undefined));
      const next = notFound(solution ?? [], valid).at(0);
      if (next)
        return { ...next, spellings: (answers.find(({ word }) => word === next.word) ?? next).spellings };
    }
  }

  /**
   * @param {Request<"findSolutions">} request
   * @param {AbortSignal} signal
   */
  async #first(request, signal) {
    return (await this.findSolutions({ ...request, limit: 1 }, signal)).solutions.at(0);
  }
}
