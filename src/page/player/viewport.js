// How large the board is drawn, and which part of it is in view.

/** @import { Box } from "./geometry.js" */
import { byId } from "./dom.js";
import { PITCH } from "./geometry.js";

/** Tile sizes, in pixels from one centre to the next. */
const TILE = {
  largest: 136,
  /** Below this, small print is hidden. */
  legible: 44,
  /** A large board scrolls rather than start smaller. */
  usable: 26,
  least: 12,
};
const ZOOM_STEP = 1.4;
/** A board with room for fewer is offered no zoom, unless its tiles are tiny. */
const MANY_TILES = 64;

export class Viewport {
  element = byId("board", SVGSVGElement);
  #frame = byId("table");
  /** @type {Box} */
  #bounds = { x: 0, y: 0, width: PITCH, height: PITCH };
  #mayScroll = false;
  /** @type {number | undefined} The tile size that was zoomed to. */
  #chosen;
  #size = TILE.largest;
  #onMove = () => {};

  constructor() {
    new ResizeObserver(() => this.#resize(this.#wanted)).observe(this.#frame);
    this.#frame.addEventListener("scroll", () => this.#onMove());
    byId("zoom-in").addEventListener("click", () => this.#zoom(ZOOM_STEP));
    byId("zoom-out").addEventListener("click", () => this.#zoom(1 / ZOOM_STEP));
  }

  /**
   * @param {Box} bounds
   * @param {boolean} mayScroll
   * @param {() => void} onMove Called when another part comes into view, and at once.
   */
  show(bounds, mayScroll, onMove) {
    const { x, y, width, height } = bounds;
    if (width !== this.#bounds.width || height !== this.#bounds.height) this.#chosen = undefined;
    [this.#bounds, this.#mayScroll, this.#onMove] = [bounds, mayScroll, onMove];
    this.element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    this.#setSize(this.#wanted);
    this.#frame.scrollTo(0, 0);
    onMove();
  }

  /** @returns {Box} In the board's units. */
  get visible() {
    const { scrollLeft, scrollTop, clientWidth, clientHeight } = this.#frame;
    const units = PITCH / this.#size;
    const [x, y] = [this.#bounds.x + scrollLeft * units, this.#bounds.y + scrollTop * units];
    return { x, y, width: clientWidth * units, height: clientHeight * units };
  }

  /**
   * Brings all of a box into view, smaller if it must be, and leaves the page where it is.
   * @param {Box} box
   */
  reveal(box) {
    if (contains(this.visible, box)) return;
    this.#setSize(Math.min(this.#wanted, Math.max(this.#fitting(box) * 0.95, this.#fitting(this.#bounds))));
    this.#centre(box);
  }

  get #wanted() {
    const fitting = this.#fitting(this.#bounds);
    return Math.min(Math.max(this.#chosen ?? (this.#mayScroll ? TILE.usable : 0), fitting), TILE.largest);
  }

  /** @param {Box} box */
  #fitting({ width, height }) {
    const frame = this.#frame.getBoundingClientRect();
    return PITCH * Math.max(Math.min((frame.width - 1) / width, (frame.height - 1) / height), 0.01);
  }

  /** @param {number} factor */
  #zoom(factor) {
    this.#chosen = Math.max(this.#size * factor, TILE.least);
    this.#resize(this.#wanted);
  }

  /** @param {number} size */
  #resize(size) {
    const { visible } = this;
    const wasScrolled = this.#frame.scrollLeft || this.#frame.scrollTop || this.#chosen;
    this.#setSize(size);
    if (wasScrolled) this.#centre(intersection(visible, this.#bounds));
    else this.#onMove();
  }

  /** @param {number} size */
  #setSize(size) {
    const { style, classList } = this.element;
    const fitting = this.#fitting(this.#bounds);
    this.#size = size;
    style.width = `${(this.#bounds.width * size) / PITCH}px`;
    style.height = `${(this.#bounds.height * size) / PITCH}px`;
    style.setProperty("--pixel", `${PITCH / size}px`);
    classList.toggle("small", size < TILE.legible);
    classList.toggle("scrolls", size > fitting);
    const hasManyTiles = this.#bounds.width * this.#bounds.height > MANY_TILES * PITCH ** 2;
    byId("zoom").hidden =
      size <= fitting && fitting >= (hasManyTiles ? TILE.legible * ZOOM_STEP : TILE.usable);
  }

  /** @param {Box} box */
  #centre({ x, y, width, height }) {
    const pixels = this.#size / PITCH;
    this.#frame.scrollTo(
      (x + width / 2 - this.#bounds.x) * pixels - this.#frame.clientWidth / 2,
      (y + height / 2 - this.#bounds.y) * pixels - this.#frame.clientHeight / 2,
    );
    this.#onMove();
  }
}

/** @type {(outer: Box, inner: Box) => boolean} To within a unit, since scrolling is by whole pixels. */
export const contains = (outer, inner) =>
  inner.x >= outer.x - 1 &&
  inner.y >= outer.y - 1 &&
  inner.x + inner.width <= outer.x + outer.width + 1 &&
  inner.y + inner.height <= outer.y + outer.height + 1;

/** @type {(visible: Box, bounds: Box) => Box} A frame can be larger than the board in it. */
const intersection = (visible, bounds) => ({
  ...visible,
  width: Math.min(visible.width, bounds.width),
  height: Math.min(visible.height, bounds.height),
});
