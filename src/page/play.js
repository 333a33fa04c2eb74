// A round: the player's words, the rulings on them, and the result.

/** @import { CheckedWord } from "./messages.js" */
/** @import { Stage } from "./stage.js" */
import { byId, html, icon } from "./dom.js";
import { count, number } from "./format.js";
import { rule, VALID } from "./referee.js";
import { Task } from "./task.js";
import { key } from "./text.js";
import { Timer } from "./timer.js";
import { WordEntry } from "./word-entry.js";
import { ORDERS, WordList } from "./word-list.js";

/** @typedef {{word: string, ruling?: CheckedWord}} Entry */

/** @type {Record<string, string>} */
const REASONS = {
  WORD_STATUS_REPEATED: "Already played",
  WORD_STATUS_TOO_SHORT: "Too short",
  WORD_STATUS_NOT_ON_BOARD: "Not on the board",
  WORD_STATUS_NOT_A_WORD: "Not in the dictionary",
  WORD_STATUS_UNKNOWN: "No answer yet: try again",
};

export class Play {
  /** @type {Entry[]} */
  #entries = [];
  #over = false;
  #judging = new Task(byId("play-error"));
  #timer = new Timer(() => this.#finish());
  #stage;
  #entry;
  #missed;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#missed = new WordList(byId("missed"), stage);
    this.#entry = new WordEntry(stage, {
      isPlaying: () => !this.#over && !byId("play").hidden,
      onInput: () => this.#timer.start(),
      onWord: (word) => this.#setEntries([...this.#entries, { word }]),
    });
    // A word that is still in the field counts too.
    for (const id of ["validate", "finish"]) byId(id).addEventListener("click", () => this.#entry.submit());
    byId("validate").addEventListener("click", () => this.#validate());
    byId("finish").addEventListener("click", () => this.#finish());
    this.restart();
  }

  restart() {
    this.#judging.cancel();
    this.#over = false;
    this.#timer.reset();
    this.#setEntries([]);
  }

  /** Keeps the player's words, for the same tiles under other rules or another dictionary. */
  forgetRulings() {
    this.#judging.cancel();
    this.#setEntries(this.#entries.map(({ word }) => ({ word })));
    if (this.#over) this.#validate();
  }

  enter() {
    this.#entry.clear();
  }

  leave() {
    this.#entry.clear();
  }

  focus() {
    this.#entry.focus();
  }

  async #finish() {
    this.#over = true;
    this.#timer.stop();
    if (!byId("play").hidden) this.#entry.clear();
    this.#missed.show([]);
    byId("missed-title").textContent = byId("result-summary").textContent = "";
    this.#render();
    byId("result").focus({ preventScroll: true });
    scrollTo(0, 0);
    await this.#validate();
  }

  #validate() {
    return this.#judging.run(async (signal) => {
      const entries = this.#entries;
      const words = entries.map(({ word }) => word);
      const rulings = await rule(this.#stage.game, words, signal);
      signal.throwIfAborted();
      // Words may have come and gone meanwhile, so the rulings go on the entries that were sent.
      entries.forEach((entry, index) => (entry.ruling = rulings[index]));
      this.#render();
      if (this.#over) await this.#showResult(signal);
    });
  }

  /** @param {AbortSignal} signal */
  async #showResult(signal) {
    const { game } = this.#stage;
    const valid = this.#validRulings();
    byId("result-share", HTMLProgressElement).hidden = !game.canListWords;
    if (!game.canListWords) {
      this.#missed.show([]);
      byId("result-summary").textContent = `You found ${count(valid.length, "word")}.`;
      byId("missed-title").textContent = "A remote dictionary cannot list the words you missed";
      return;
    }
    const { words, score } = await game.solution();
    signal.throwIfAborted();
    const found = new Set(valid.map(({ word }) => key(word)));
    const missed = words.filter(
      ({ word, spellings }) => ![word, ...spellings].some((text) => found.has(key(text))),
    );
    byId("result-summary").textContent =
      `You found ${number(valid.length)} of ${count(words.length, "word")}. ` +
      `The board holds ${count(score, "point")}.`;
    byId("result-share", HTMLProgressElement).value = words.length ? 1 - missed.length / words.length : 1;
    byId("missed-title").textContent = `${count(missed.length, "word")} missed`;
    this.#missed.show(missed.sort(ORDERS.score));
  }

  #validRulings() {
    return this.#entries.flatMap(({ ruling }) => (ruling?.status === VALID ? [ruling] : []));
  }

  /** @param {Entry[]} entries */
  #setEntries(entries) {
    this.#entries = entries;
    this.#render();
  }

  #render() {
    const score = this.#validRulings().reduce((sum, ruling) => sum + ruling.score, 0);
    const waiting = this.#entries.filter(({ ruling }) => !ruling).length;
    byId("play").classList.toggle("over", this.#over);
    byId("score").textContent = number(score);
    byId("score-unit").textContent = score === 1 ? "point" : "points";
    byId("tally").textContent =
      count(this.#entries.length, "word") + (waiting ? `, ${number(waiting)} to validate` : "");
    byId("entries").replaceChildren(...this.#entries.map((entry) => this.#row(entry)).reverse());
  }

  /** @param {Entry} entry */
  #row(entry) {
    const { word, ruling } = entry;
    const state = !ruling ? "waiting" : ruling.status === VALID ? "valid" : "refused";
    const verdict = !ruling ? "" : state === "valid" ? `+${number(ruling.score)}` : REASONS[ruling.status];
    const show = html(
      "button",
      { type: "button", class: "show" },
      icon(state),
      html("bdi", { class: "word" }, word),
      html("span", { class: "verdict" }, verdict),
    );
    for (const type of ["pointerenter", "focus", "click"]) {
      show.addEventListener(type, () => this.#entry.isEmpty && this.#stage.showWord(ruling));
    }
    const remove = html("button", { type: "button", class: "remove", "aria-label": `Remove ${word}` });
    remove.append(icon("refused"));
    remove.addEventListener("click", () => {
      this.#setEntries(this.#entries.filter((other) => other !== entry));
      this.focus();
    });
    return html("li", { class: state }, show, remove);
  }
}
