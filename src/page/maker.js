// Explore: a board made to order, shown as the search improves it.

/** @import { GeneratedBoard } from "./messages.js" */
/** @import { Stage } from "./stage.js" */
import * as api from "./api.js";
import { byId, onSubmit } from "./dom.js";
import { count } from "./format.js";
import { Task } from "./task.js";
import { splitWords } from "./text.js";

export class Maker {
  #form = byId("make-form", HTMLFormElement);
  #searching = new Task(byId("make-error"));
  /** @type {{boards: GeneratedBoard[], started: number, ticker: number} | undefined} */
  #search;
  /** @type {GeneratedBoard | undefined} */
  #made;
  #stage;
  #onMade;

  /**
   * @param {Stage} stage
   * @param {(tiles: string[]) => void} onMade
   */
  constructor(stage, onMade) {
    this.#stage = stage;
    this.#onMade = onMade;
    onSubmit(this.#form, () => (this.#search ? this.#stop() : this.#make()));
  }

  enter() {
    // The last search's figures stay for as long as its board does.
    byId("make-progress").hidden = this.#made?.tiles.join(" ") !== this.#stage.game.tiles.join(" ");
  }

  leave() {
    if (!this.#search) return;
    this.#searching.cancel();
    this.#end();
  }

  async #make() {
    const { board, dictionary } = this.#stage.game.request;
    const ticker = setInterval(() => this.#showProgress(), 100);
    /** @type {GeneratedBoard[]} */
    const boards = [];
    const search = (this.#search = { boards, started: performance.now(), ticker });
    this.#showBusy(true);
    this.#showProgress();
    await this.#searching.run(async (signal) => {
      for await (const made of api.generateBoard({ board, dictionary, ...this.#wishes() }, signal)) {
        boards.push(made);
      }
    });
    if (this.#search === search) this.#keepBest();
  }

  #stop() {
    this.#searching.cancel();
    this.#keepBest();
  }

  #keepBest() {
    this.#showProgress();
    const best = (this.#made = this.#search?.boards.at(-1));
    this.#end();
    byId("make-progress").hidden = !best;
    if (best) this.#onMade(best.tiles);
  }

  #end() {
    clearInterval(this.#search?.ticker);
    this.#search = undefined;
    this.#showBusy(false);
  }

  /** The form's fields have the request's names. The API takes a number as text too. */
  #wishes() {
    /** @type {Record<string, boolean | string | string[]>} */
    const wishes = {};
    for (const { name, type, checked, value } of this.#form.querySelectorAll("input")) {
      if (type === "checkbox") wishes[name] = checked;
      else if (name === "includeWords") wishes[name] = splitWords(value);
      else if (value) wishes[name] = value;
    }
    return wishes;
  }

  /** @param {boolean} busy */
  #showBusy(busy) {
    byId("make-submit").textContent = busy ? "Stop" : "Make a board";
    byId("make-progress").ariaBusy = String(busy);
    if (busy) byId("make-progress").hidden = false;
  }

  #showProgress() {
    if (!this.#search) return;
    const { boards, started } = this.#search;
    const best = boards.at(-1);
    const seconds = `${((performance.now() - started) / 1000).toFixed(1)} s`;
    const totals = best && `${count(best.wordCount, "word")} · ${count(best.score, "point")}`;
    byId("make-best").textContent = totals ?? "Searching…";
    byId("make-effort").textContent = best
      ? `${seconds} · ${count(boards.length, "board")} found · seed\u00a0${best.seed}`
      : seconds;
    byId("make-chart", SVGPolylineElement).setAttribute("points", chart(boards.map(({ score }) => score)));
    if (!best) return;
    this.#stage.showTiles(best.tiles);
    this.#stage.say("", `best so far: ${totals}`);
  }
}

/**
 * Rising scores, as points in a box of 100 by 100.
 * @param {number[]} scores
 */
function chart(scores) {
  if (scores.length < 2) return "";
  const [least, most] = [scores[0], scores[scores.length - 1]];
  const point = (/** @type {number} */ score, /** @type {number} */ at) =>
    `${(100 * at) / (scores.length - 1)},${(100 * (most - score)) / (most - least || 1)}`;
  return scores.map(point).join(" ");
}
