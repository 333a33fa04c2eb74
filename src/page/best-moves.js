// Explore: the words that score most where some tiles may be swapped. Pointing at one draws it with its swaps.

/** @import { Move } from "./player/messages.js" */
/** @import { Stage } from "./player/stage.js" */
import { count, number } from "./format.js";
import { byId, html } from "./player/dom.js";
import { spelling } from "./player/letters.js";
import { Task } from "./player/task.js";
import { describeTile } from "./player/tile.js";
import { showPointable } from "./pointable.js";

const MOVES = 20;

export class BestMoves {
  #swaps = byId("moves-swaps", HTMLSelectElement);
  #list = byId("move-list");
  #status = byId("move-count");
  #searching = new Task(byId("moves-error"));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#swaps.addEventListener("change", () => this.enter());
  }

  enter() {
    const { game } = this.#stage;
    this.#stage.clear();
    this.#list.lang = game.language ?? "";
    this.#list.replaceChildren();
    this.#status.textContent = "A remote dictionary cannot list moves.";
    if (!game.canListWords) return;
    this.#searching.run(async (signal) => {
      this.#status.textContent = "Searching…";
      try {
        const request = { ...game.request, swaps: Number(this.#swaps.value), limit: MOVES };
        const { moves } = await game.api.last("findBestMoves", request, signal);
        this.#status.textContent = moves.length ? `The best ${count(moves.length, "move")}` : "No move";
        showPointable(
          this.#list,
          moves.flatMap((move) => this.#row(move)),
        );
      } catch (error) {
        if (!signal.aborted) this.#status.textContent = "";
        throw error;
      }
    });
  }

  leave() {
    this.#searching.cancel();
  }

  /** @param {Move} move */
  #row({ word, swaps }) {
    if (!word) return [];
    const stage = this.#stage;
    const { game } = stage;
    const tiles = swaps.map(({ cell, letter }) => {
      const { label: replaces, multipliers } = game.tile(cell);
      return { ...describeTile(letter, game.dictionary.capitals), multipliers, replaces };
    });
    const parts = [
      html("bdi", { class: "word" }, spelling(word)),
      ...tiles.map(({ label, replaces }) =>
        html("span", { class: "swap" }, html("bdi", {}, replaces), "→", html("bdi", {}, label)),
      ),
      html("span", { class: "points" }, number(word.score)),
    ];
    const onPoint = () => {
      stage.showTiles(
        game.tiles.map((_, at) => tiles[swaps.findIndex(({ cell }) => cell === at)] ?? game.tile(at)),
      );
      stage.showWord({ ...word, word: spelling(word) });
    };
    return [{ parts, onPoint }];
  }
}
