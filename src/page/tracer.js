// Turns taps, drags and keys on the board into a run of cells.

/** @import { Stage } from "./stage.js" */
/** @import { Point } from "./messages.js" */
import { describeTile } from "./tile.js";

/** A drag must pass near a tile's centre, so that a diagonal does not catch the tiles beside it. */
const HIT = { press: 1.25, drag: 0.85 };

/** @type {Record<string, Point | undefined>} */
const ARROWS = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};

export class Tracer {
  /** @type {number[]} */
  cells = [];
  #stage;
  #player;
  /** @type {{over: number, moved: boolean} | undefined} */
  #drag;

  /**
   * @param {Stage} stage
   * @param {{isPlaying: () => boolean, onChange: () => void, onDone: () => void}} player
   */
  constructor(stage, player) {
    this.#stage = stage;
    this.#player = player;
    const { element } = stage.view;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", () => this.#release());
    element.addEventListener("pointercancel", () => (this.#drag = undefined));
    element.addEventListener("pointerleave", () => this.#showReach());
    // On the parent, because a focus listener would make the drawing itself a tab stop.
    element.parentElement?.addEventListener("focusin", () => this.#showReach(stage.view.focusedCell()));
    element.parentElement?.addEventListener("focusout", () => this.#showReach());
    element.addEventListener("keydown", (event) => this.#key(event));
  }

  clear() {
    this.cells = [];
    this.#showReach();
  }

  /** @param {PointerEvent} event */
  #press(event) {
    const cell = this.#stage.view.cellAt(event, HIT.press);
    if (cell === undefined || event.button !== 0 || !this.#player.isPlaying()) return;
    // Keeps the focus in the word field.
    event.preventDefault();
    this.#stage.view.element.setPointerCapture(event.pointerId);
    this.#drag = { over: cell, moved: false };
    this.#pick(cell);
  }

  /** @param {PointerEvent} event */
  #move(event) {
    const cell = this.#stage.view.cellAt(event, this.#drag ? HIT.drag : HIT.press);
    if (!this.#drag) return this.#showReach(cell);
    if (cell === undefined || cell === this.#drag.over || !this.cells.length) return;
    this.#drag.over = cell;
    if (this.#canStepTo(cell)) this.#trace([...this.cells, cell]);
    else if (cell === this.cells.at(-2)) this.#trace(this.cells.slice(0, -1));
    else return;
    this.#drag.moved = true;
  }

  #release() {
    if (this.#drag?.moved && this.cells.length > 1) this.#player.onDone();
    this.#drag = undefined;
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const [cell, direction] = [this.#stage.view.focusedCell(), ARROWS[event.key]];
    if (direction) this.#stage.view.moveFocus(direction);
    else if (cell === undefined || !this.#player.isPlaying()) return;
    else if (event.key === " ") this.#pick(cell);
    else if (event.key === "Enter") this.#player.onDone();
    else if (event.key === "Backspace") this.#trace(this.cells.slice(0, -1));
    else return;
    event.preventDefault();
  }

  /** @param {number} cell */
  #pick(cell) {
    if (this.#canStepTo(cell)) this.#trace([...this.cells, cell]);
    else if (cell !== this.cells.at(-1)) this.#trace(this.#restartAt(cell));
    else if (this.cells.length > 1) this.#player.onDone();
    else this.#trace([]);
  }

  /** @param {number} cell */
  #restartAt(cell) {
    if (this.cells.includes(cell)) return this.cells.slice(0, this.cells.lastIndexOf(cell) + 1);
    return this.#isBlocked(cell) ? [] : [cell];
  }

  /**
   * This only guides the gesture. The server rules on the word, whatever was traced.
   * @param {number} cell
   */
  #canStepTo(cell) {
    const { cells, definition } = this.#stage.game.board;
    const last = this.cells.at(-1);
    const isFree = definition.reuseTiles || !this.cells.includes(cell);
    return last !== undefined && cells[last].to.includes(cell) && isFree && !this.#isBlocked(cell);
  }

  /** @param {number} cell */
  #isBlocked(cell) {
    return describeTile(this.#stage.game.tiles[cell]).blocked;
  }

  /** @param {number[]} cells */
  #trace(cells) {
    this.cells = cells;
    this.#showReach();
    this.#player.onChange();
  }

  /** @param {number} [pointedAt] */
  #showReach(pointedAt) {
    this.#stage.view.showReach(this.cells.at(-1) ?? pointedAt);
  }
}
