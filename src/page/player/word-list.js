// A list of found words. Pointing at one, or moving the focus to it, draws its path.

/** @import { Answer } from "./game.js" */
/** @import { Stage } from "./stage.js" */
import { html } from "./dom.js";
import { spelling } from "./letters.js";

const PAGE = 500;

export class WordList {
  #list = html("ul", { class: "word-list" });
  #more = html("button", { type: "button", class: "button more", hidden: "" });
  /** @type {Answer[]} */
  #words = [];
  /** @type {HTMLButtonElement[]} */
  #buttons = [];
  #stage;

  /**
   * @param {HTMLElement} container
   * @param {Stage} stage
   */
  constructor(container, stage) {
    this.#stage = stage;
    container.append(this.#list, this.#more);
    this.#more.addEventListener("click", () => this.#showMore()[0].focus());
    this.#list.addEventListener("keydown", (event) => this.#key(event));
  }

  /** @param {Answer[]} words */
  show(words) {
    this.#words = words;
    this.#buttons = [];
    this.#list.replaceChildren();
    this.#list.lang = this.#stage.game.language ?? "";
    this.#showMore().at(0)?.setAttribute("tabindex", "0");
  }

  /** @param {number} index */
  point(index) {
    this.#list.querySelector(".pointed")?.classList.remove("pointed");
    this.#buttons.at(index)?.classList.add("pointed");
    const found = this.#words.at(index);
    this.#stage.showWord(found && { ...found, word: spelling(found) });
  }

  #showMore() {
    const first = this.#buttons.length;
    const added = this.#words.slice(first, first + PAGE).map((found, at) => this.#button(found, first + at));
    this.#buttons.push(...added);
    this.#list.append(...added.map((button) => html("li", {}, button)));
    const left = this.#words.length - this.#buttons.length;
    this.#more.hidden = left === 0;
    this.#more.textContent = this.#stage.game.text.result.more(left);
    return added;
  }

  /**
   * @param {Answer} found
   * @param {number} index
   */
  #button({ word, spellings, score = 0, bonus }, index) {
    const { game } = this.#stage;
    const text = spellings.join(", ") || word;
    const button = html(
      "button",
      { type: "button", tabindex: -1, title: text },
      html("bdi", { class: "word" }, text),
      html("span", { class: "points" }, bonus || !game.kind.isScored ? "" : game.text.number(score)),
    );
    for (const type of ["pointerenter", "click"]) button.addEventListener(type, () => this.point(index));
    button.addEventListener("focus", () => {
      // The whole list is one tab stop.
      this.#list.querySelector("[tabindex='0']")?.setAttribute("tabindex", "-1");
      button.tabIndex = 0;
      this.point(index);
    });
    return button;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const at = this.#buttons.findIndex((button) => button === event.target);
    const columns = getComputedStyle(this.#list).gridTemplateColumns.split(" ").length;
    const next = {
      ArrowLeft: at - 1,
      ArrowRight: at + 1,
      ArrowUp: at - columns,
      ArrowDown: at + columns,
      Home: 0,
      End: this.#buttons.length - 1,
    }[event.key];
    if (next === undefined) return;
    event.preventDefault();
    this.#buttons[next]?.focus();
  }
}
