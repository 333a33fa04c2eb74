// The word that the player is typing or tracing, and its paths on the board.

/** @import { Stage } from "./stage.js" */
import * as api from "./api.js";
import { byId, onSubmit } from "./dom.js";
import { count } from "./format.js";
import { Task } from "./task.js";
import { splitWords } from "./text.js";
import { describeTile } from "./tile.js";
import { Tracer } from "./tracer.js";

/** Stands in a traced word for a tile that could be several things. */
const UNDECIDED = "?";

export class WordEntry {
  #field = byId("word", HTMLInputElement);
  #lighting = new Task(byId("caption-remark"));
  /** @type {{word: string, paths: number[][]}} The last word that had paths. */
  #lit = { word: "", paths: [] };
  #stage;
  #tracer;
  #round;

  /**
   * @param {Stage} stage
   * @param {{isPlaying: () => boolean, onInput: () => void, onWord: (word: string) => void}} round
   */
  constructor(stage, round) {
    this.#stage = stage;
    this.#round = round;
    this.#tracer = new Tracer(stage, {
      isPlaying: round.isPlaying,
      onChange: () => this.#traced(),
      onDone: () => this.submit(),
    });
    this.#field.addEventListener("input", () => {
      this.#tracer.clear();
      this.#changed();
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key === "Escape") this.clear();
    });
    onSubmit(byId("word-form", HTMLFormElement), () => this.submit());
  }

  get isEmpty() {
    return !this.#field.value.trim();
  }

  submit() {
    const typed = this.#field.value;
    const undecided = typed.indexOf(UNDECIDED);
    if (undecided >= 0) {
      this.#field.focus();
      this.#field.setSelectionRange(undecided, undecided + 1);
      return this.#stage.say(typed, `type what ${UNDECIDED} stands for`);
    }
    this.clear();
    for (const word of splitWords(typed)) this.#round.onWord(word);
  }

  clear() {
    this.#field.value = "";
    this.#lit = { word: "", paths: [] };
    this.#lighting.cancel();
    this.#tracer.clear();
    this.#stage.showWord();
  }

  focus() {
    // On a touch screen, the keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches) this.#field.focus({ preventScroll: true });
  }

  #traced() {
    const tiles = this.#tracer.cells.map((cell) => describeTile(this.#stage.game.tiles[cell]));
    this.#field.value = tiles.map(({ texts }) => (texts.length === 1 ? texts[0] : UNDECIDED)).join("");
    this.#changed();
  }

  #changed() {
    const word = this.#field.value.trim();
    if (!word) return this.clear();
    this.#round.onInput();
    if (this.#tracer.cells.length) this.#stage.view.showPaths([this.#tracer.cells]);
    this.#stage.say(word);
    if (word.includes(UNDECIDED)) this.#lighting.cancel();
    else this.#lighting.run((signal) => this.#light(word, signal));
  }

  /**
   * @param {string} word
   * @param {AbortSignal} signal
   */
  async #light(word, signal) {
    const { board, tiles, request } = this.#stage.game;
    let { paths, truncated } = await api.findPaths({ board: request.board, tiles, word }, signal);
    let remark = `${truncated ? "over " : ""}${count(paths.length, "path")}`;
    if (!paths.length && board.definition.requiredCells.length) {
      // The word may not have reached the required cells yet.
      const definition = { ...board.definition, requiredCells: [] };
      ({ paths } = await api.findPaths({ board: { definition }, tiles, word }, signal));
      remark = "still needs ★";
    }
    const traced = this.#tracer.cells.length ? [this.#tracer.cells] : [];
    const bestFirst = paths.sort((a, b) => b.score - a.score).map((path) => path.cells);
    if (paths.length) this.#lit = { word, paths: bestFirst };
    const shown = word.startsWith(this.#lit.word) ? this.#lit.paths : [];
    this.#stage.view.showPaths([...traced, ...shown], { stuck: !paths.length });
    this.#stage.say(word, paths.length ? remark : "no path");
  }
}
