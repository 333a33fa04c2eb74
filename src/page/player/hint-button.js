// Hints, a little at a time: the first marks where a word starts, and the second gives the word.

/** @import { Answer } from "./game.js" */
/** @import { Play } from "./messages.js" */
/** @import { CurrentRound } from "./rounds.js" */
/** @import { Scorecard } from "./scorecard.js" */
/** @import { Stage } from "./stage.js" */
import { byId } from "./dom.js";
import { letterCount, lowerCase, spelling } from "./letters.js";
import { Task } from "./task.js";

export class HintButton {
  #box = byId("hint-text");
  #looking = new Task(this.#box);
  /** @type {Answer | undefined} The word whose first tile has been given. */
  #next;
  #current;
  #stage;
  #scorecard;

  /**
   * @param {CurrentRound} current
   * @param {Stage} stage
   * @param {Scorecard} scorecard
   */
  constructor(current, stage, scorecard) {
    this.#current = current;
    this.#stage = stage;
    this.#scorecard = scorecard;
    byId("hint").addEventListener("click", () => {
      const { kind, text } = current.game;
      if (this.#next) this.#give(text.hints.word(spelling(this.#next)), this.#next.cells);
      else if (kind.canSolve) this.#looking.run((signal) => this.#look(signal), { retry: false });
      else this.#box.textContent = text.hints.remote;
    });
  }

  clear() {
    this.#looking.cancel();
    this.#next = undefined;
    if (this.#current.hasGame) this.#stage.view.mark("hinted", []);
  }

  /**
   * The hinted word, if it is typed, goes on the tiles that were hinted.
   * @param {Play} play
   * @returns {Play}
   */
  place({ word, cells }) {
    const next = this.#next;
    const isHinted =
      next && [next.word, ...next.spellings].includes(lowerCase(word, this.#current.game.language));
    return { word, cells: isHinted && !cells.length ? next.cells : cells };
  }

  /** @param {AbortSignal} signal */
  async #look(signal) {
    const { kind, text } = this.#current.game;
    const hint = await kind.hint(this.#scorecard.those("valid"), signal);
    signal.throwIfAborted();
    if ("next" in hint) {
      const { word, cells } = (this.#next = hint.next);
      this.#give(text.hints.start(letterCount(word)), cells.slice(0, 1));
    } else if (hint.takeBack.length) {
      this.#give(text.hints.takeBack(hint.takeBack.map(({ word }) => word)), []);
    } else {
      this.#box.textContent = text.hints.none;
    }
  }

  /**
   * @param {string} text
   * @param {number[]} cells
   */
  #give(text, cells) {
    if (text === this.#box.textContent) return;
    const { view } = this.#stage;
    this.#box.textContent = text;
    view.mark("hinted", cells);
    // Blue is no help to someone who is listening.
    byId("announcement").textContent = cells.length ? view.nameOf(cells[0]) : "";
    this.#current.update({ hints: this.#current.round.hints + 1 });
  }
}
