// Explore: the sets of words that solve a puzzle. Pointing at one lays it on the board.

/** @import { Answer } from "./player/game.js" */
/** @import { Stage } from "./player/stage.js" */
import { Solvable } from "./player/kinds/solvable.js";
import { byId, html } from "./player/dom.js";
import { count, number } from "./format.js";
import { Task } from "./player/task.js";
import { spelling, splitWords } from "./player/letters.js";
import { showPointable } from "./pointable.js";

export class Solutions {
  #include = byId("solutions-include", HTMLInputElement);
  #most = byId("solutions-most", HTMLInputElement);
  #list = byId("solution-list");
  #status = byId("solution-count");
  #solving = new Task(byId("solutions-error"));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    for (const field of [this.#include, this.#most]) field.addEventListener("input", () => this.enter());
  }

  enter() {
    const { game, view } = this.#stage;
    byId("solutions-filters").hidden = game.kind.hasTheme;
    this.#list.lang = game.language ?? "";
    this.#list.replaceChildren();
    view.showLaid([]);
    this.#status.textContent = "A remote dictionary cannot list solutions.";
    if (!game.kind.canSolve) return;
    this.#solving.run(async (signal) => {
      this.#status.textContent = "Solving…";
      try {
        const { solutions, truncated } = await this.#find(signal);
        signal.throwIfAborted();
        this.#show(solutions, truncated);
      } catch (error) {
        if (!signal.aborted) this.#status.textContent = "";
        throw error;
      }
    });
  }

  leave() {
    this.#solving.cancel();
  }

  /** @param {AbortSignal} signal */
  async #find(signal) {
    const { game } = this.#stage;
    const { kind } = game;
    if (!(kind instanceof Solvable)) return { solutions: [await game.answers()], truncated: false };
    const maxWords = this.#most.validity.valid ? Number(this.#most.value) : 0;
    const filters = kind.hasTheme ? {} : { includeWords: splitWords(this.#include.value), maxWords };
    return kind.findSolutions(filters, signal);
  }

  /**
   * @param {Answer[][]} solutions
   * @param {boolean} truncated
   */
  #show(solutions, truncated) {
    const total = solutions.length ? count(solutions.length, "solution") : "No solution";
    this.#status.textContent = truncated ? `The first ${total}` : total;
    const rows = solutions.map((words) => ({
      parts: [
        ...words.map((word) => html("bdi", { class: "word" }, spelling(word))),
        html("span", { class: "points" }, number(words.length)),
      ],
      onPoint: () => this.#stage.view.showLaid(words.map(({ cells }) => cells)),
    }));
    showPointable(this.#list, rows);
  }
}
