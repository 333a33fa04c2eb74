// Explore: every word of the game, and how the words fall on its cells.

/** @import { FoundWord } from "./messages.js" */
/** @import { Stage } from "./stage.js" */
import { byId, html } from "./dom.js";
import { count, number } from "./format.js";
import { Task } from "./task.js";
import { key } from "./text.js";
import { letterCount, ORDERS, WordList } from "./word-list.js";

const LEGENDS = { wordsThrough: "Words through each tile", wordsStarting: "Words from each tile" };

export class Words {
  #filter = byId("filter", HTMLInputElement);
  #order = byId("order", HTMLSelectElement);
  #heat = byId("heat", HTMLSelectElement);
  #solving = new Task(byId("words-error"));
  #heating = new Task(byId("heat-error"));
  /** @type {FoundWord[]} */
  #words = [];
  /** @type {number | undefined} Show only words of this many letters. */
  #length;
  #stage;
  #list;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#list = new WordList(byId("all-words"), stage);
    this.#filter.addEventListener("input", () => this.#showList());
    this.#order.addEventListener("change", () => this.#showList());
    this.#heat.addEventListener("change", () => this.#showHeat());
  }

  enter() {
    const { game } = this.#stage;
    this.#setWords([]);
    this.#showHeat();
    byId("word-count").textContent = game.canListWords
      ? "Solving…"
      : "A remote dictionary cannot list its words. Pick another dictionary to explore this board.";
    if (!game.canListWords) return;
    this.#solving.run(async (signal) => {
      const { words } = await game.solution();
      signal.throwIfAborted();
      this.#setWords(words);
    });
  }

  leave() {
    this.#solving.cancel();
    this.#heating.cancel();
  }

  /** @param {FoundWord[]} words */
  #setWords(words) {
    this.#words = words;
    this.#length = undefined;
    this.#showLengths();
    this.#showList();
  }

  #showList() {
    const text = key(this.#filter.value.trim());
    const shown = this.#words
      .filter((found) => [found.word, ...found.spellings].some((spelling) => key(spelling).includes(text)))
      .filter((found) => this.#length === undefined || letterCount(found) === this.#length)
      .sort(ORDERS[this.#order.value]);
    const all = count(this.#words.length, "word");
    byId("word-count").textContent =
      shown.length < this.#words.length ? `${number(shown.length)} of ${all}` : all;
    this.#list.show(shown);
    this.#list.point(0);
  }

  /** A bar for each length, which is also its filter. */
  #showLengths() {
    /** @type {Map<number, number>} */
    const totals = new Map();
    for (const length of this.#words.map(letterCount)) totals.set(length, (totals.get(length) ?? 0) + 1);
    const most = Math.max(...totals.values());
    const bars = [...totals]
      .sort(([a], [b]) => a - b)
      .map(([length, total]) => {
        const name = `${count(total, "word")} of ${count(length, "letter")}`;
        const bar = html(
          "button",
          { type: "button", "aria-pressed": "false", "aria-label": name, title: name },
          html("span", { class: "total" }, number(total)),
          html("span", { class: "bar" }),
          html("span", { class: "length" }, String(length)),
        );
        bar.style.setProperty("--share", String(total / most));
        bar.addEventListener("click", () => {
          this.#length = this.#length === length ? undefined : length;
          for (const other of bars) other.ariaPressed = String(other === bar && this.#length === length);
          this.#showList();
        });
        return bar;
      });
    byId("lengths").replaceChildren(...bars);
  }

  #showHeat() {
    const { game, view } = this.#stage;
    const measure = this.#heat.value;
    view.showHeat();
    byId("heat-legend").textContent = "";
    this.#heating.run(async (signal) => {
      if (!game.canListWords || (measure !== "wordsThrough" && measure !== "wordsStarting")) return;
      const statistics = await game.statistics();
      signal.throwIfAborted();
      view.showHeat(statistics?.[measure]);
      byId("heat-legend").textContent = LEGENDS[measure];
    });
  }
}
