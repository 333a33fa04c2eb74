// The board and the text around it, which every view shares.

/** @import { Game } from "./game.js" */
/** @import { Point } from "./messages.js" */
/** @import { Tile } from "./tile.js" */
import { BoardView } from "./board-view.js";
import { byId, html } from "./dom.js";
import { showRules } from "./rules-view.js";
import { Task } from "./task.js";
import { Viewport } from "./viewport.js";

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Stage {
  #totals = new Task(byId("totals"));
  #viewport = new Viewport();
  element = this.#viewport.element;
  /** @type {BoardView | undefined} */
  #view;

  constructor() {
    this.element.addEventListener("keydown", (event) => {
      const direction = ARROWS[event.key];
      if (!direction) return;
      event.preventDefault();
      this.view.moveFocus(direction);
    });
    byId("show-rules").addEventListener("click", () => byId("rules-dialog", HTMLDialogElement).showModal());
  }

  get view() {
    if (!this.#view) throw new Error("No game is open.");
    return this.#view;
  }

  get game() {
    return this.view.game;
  }

  /** @param {Game} game */
  show(game) {
    const { text } = game;
    if (game !== this.#view?.game) this.#view = new BoardView(this.#viewport, game, game.kind.start);
    byId("caption-word").lang = byId("title").lang = game.language ?? "";
    byId("title").textContent = game.puzzle.title ?? "";
    showRules(game);
    this.clear();
    this.#totals.run(async (signal) => {
      if (!game.canListWords || !game.kind.isScored) return;
      const { wordCount, score } = await game.summary();
      signal.throwIfAborted();
      byId("totals").replaceChildren(text.words(wordCount), html("span", {}, " · "), text.points(score));
    });
  }

  /**
   * @param {number[] | undefined} positions The cell of each tile, in a game that moves them.
   * @returns {boolean} Whether any tile moved. That takes away whatever was laid over the board.
   */
  showPositions(positions) {
    const before = this.view;
    if (!positions || String(positions) === String(before.positions)) return false;
    this.#view = new BoardView(this.#viewport, before.game, positions, before);
    return true;
  }

  /** @param {(cell?: number) => void} action Told which cell the pointer or the focus is on. */
  onPoint(action) {
    /** @type {(cellOf: (view: BoardView) => number | undefined) => void} */
    const tell = (cellOf) => this.#view && action(cellOf(this.#view));
    for (const type of /** @type {const} */ (["pointerdown", "pointermove"]))
      this.element.addEventListener(type, (event) => tell((view) => view.cellAt(event)));
    this.element.addEventListener("pointerleave", () => tell(() => undefined));
    // On the parent, because a focus listener would make the drawing itself a tab stop.
    byId("table").addEventListener("focusin", () => tell((view) => view.focusedCell()));
    byId("table").addEventListener("focusout", () => tell(() => undefined));
  }

  /**
   * Without a word, the last one is taken off the board.
   * @param {{word: string, cells: number[], score?: number, positions?: number[]}} [found]
   */
  showWord({ word, cells, score, positions } = { word: "", cells: [] }) {
    this.showPositions(positions);
    const { game, view } = this;
    const path = view.areOpen(cells) ? cells : [];
    view.showPaths([path]);
    view.reveal(path);
    this.say(word, path.length && score !== undefined && game.kind.isScored ? game.text.points(score) : "");
  }

  /**
   * @param {string} word
   * @param {string} [remark]
   */
  say(word, remark = "") {
    byId("caption-word").textContent = word;
    // In capitals, größe would lose its ß.
    byId("caption-word").classList.toggle("as-written", word.toUpperCase().length > word.length);
    byId("caption-remark").textContent = remark;
  }

  /** @param {Tile[]} [tiles] To show for a while in place of the game's own. */
  showTiles(tiles) {
    this.view.showTiles(tiles);
    byId("totals").hidden = Boolean(tiles);
  }

  /** Takes away whatever a view has laid over the game. */
  clear() {
    this.showPositions(this.game.kind.start);
    this.showTiles();
    this.view.showHeat();
    this.view.showReach();
    this.view.showLaid([]);
    for (const name of ["next", "hinted"]) this.view.mark(name, []);
    this.showWord();
  }
}
