// Explore: every word of the game, and how the words fall on its cells.

/** @import { FoundWord } from "./player/messages.js" */
/** @import { Stage } from "./player/stage.js" */
import { byId, html } from "./player/dom.js";
import { count, number } from "./format.js";
import { Task } from "./player/task.js";
import { letterCount, lowerCase } from "./player/letters.js";
import { WordList } from "./player/word-list.js";

const MEASURES = {
  wordsThrough: { legend: "Words through each tile", readout: "through it" },
  wordsStarting: { legend: "Words from each tile", readout: "from it" },
};

/**
 * Sorting is stable, so ties stay in the server's order, which is alphabetical.
 * @type {Record<string, (a: FoundWord, b: FoundWord) => number>}
 */
const ORDERS = {
  score: (a, b) => b.score - a.score,
  length: (a, b) => letterCount(b.word) - letterCount(a.word),
  alphabet: () => 0,
};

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
  /** @type {((cell: number) => void) | undefined} Says a cell's figure, while there is a heat map. */
  #readOut;
  #stage;
  #list;
  #bonusList;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#list = new WordList(byId("all-words"), stage);
    this.#bonusList = new WordList(byId("bonus-words"), stage);
    stage.onPoint((cell) => cell !== undefined && this.#readOut?.(cell));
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
      const words = await game.wordsAndBonus();
      signal.throwIfAborted();
      this.#setWords(words);
    });
  }

  leave() {
    this.#solving.cancel();
    this.#heating.cancel();
    this.#readOut = undefined;
  }

  /** @param {FoundWord[]} words */
  #setWords(words) {
    this.#words = words;
    this.#length = undefined;
    this.#showLengths();
    this.#showList();
  }

  #showList() {
    const text = lowerCase(this.#filter.value.trim(), this.#stage.game.language);
    const matching = this.#words
      .filter(
        ({ word, spellings }) => word.includes(text) || spellings.some((written) => written.includes(text)),
      )
      .filter(({ word }) => this.#length === undefined || letterCount(word) === this.#length)
      .sort(ORDERS[this.#order.value]);
    const [shown, bonus] = [matching.filter(isMain), matching.filter((found) => !isMain(found))];
    const total = this.#words.filter(isMain).length;
    byId("word-count").textContent =
      (shown.length < total ? `${number(shown.length)} of ` : "") + count(total, "word");
    byId("bonus-count").textContent = bonus.length ? count(bonus.length, "bonus word") : "";
    byId("word-lists").scrollTo(0, 0);
    this.#list.show(shown);
    this.#bonusList.show(bonus);
    this.#list.point(0);
  }

  /** A bar for each length, which is also its filter. */
  #showLengths() {
    /** @type {Map<number, number>} */
    const totals = new Map();
    for (const length of this.#words.filter(isMain).map(({ word }) => letterCount(word)))
      totals.set(length, (totals.get(length) ?? 0) + 1);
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
    this.#readOut = undefined;
    byId("heat-legend").textContent = "";
    this.#heating.run(async (signal) => {
      if (!game.canListWords || (measure !== "wordsThrough" && measure !== "wordsStarting")) return;
      const request = { ...game.request, includeStatistics: true };
      const { statistics } = await game.once("statistics", (ended) => game.api.summarize(request, ended));
      const counts = statistics?.[measure] ?? [];
      signal.throwIfAborted();
      const { legend, readout } = MEASURES[measure];
      view.showHeat(counts);
      byId("heat-legend").textContent = legend;
      this.#readOut = (cell) =>
        this.#stage.say(game.tile(cell).label, `${count(counts[cell], "word")} ${readout}`);
    });
  }
}

/** @type {(found: FoundWord) => boolean} */
const isMain = ({ bonus }) => !bonus;
