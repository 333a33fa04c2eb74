// Shows a board, and whatever is laid over it: paths, marks, a heat map, one cell's edges.

/** @import { Game } from "./game.js" */
/** @import { Box } from "./geometry.js" */
/** @import { Point } from "./messages.js" */
/** @import { Tile } from "./tile.js" */
/** @import { Viewport } from "./viewport.js" */
import { arrange } from "./arrangement.js";
import { svg } from "./dom.js";
import { drawEdges, drawTile, drawTrail } from "./drawing.js";
import { distance, Geometry, pair, PITCH } from "./geometry.js";
import { boardAt, GONE } from "./positions.js";
import { contains } from "./viewport.js";

/** A board with more cells may scroll, and only the part in view is drawn. */
const LARGE = 150;
/** A board with more cells has flat tiles with larger letters. */
const CROWDED = 100;
/** How much is drawn beyond the part in view. */
const MARGIN = 2 * PITCH;
/** How much of a tile's radius takes a press. */
const PRESS = 1.25;
/** As many as board.css has colours. */
const COLOURS = 6;

export class BoardView {
  #sockets = svg("path", { class: "sockets" });
  // Paths run over the tiles' faces and under their letters.
  #edges = svg("g", { class: "edges" });
  #faces = svg("g", { class: "faces" });
  #laid = svg("g", { class: "laid" });
  #reach = svg("g", { class: "reach" });
  #trail = svg("g", { class: "trail" });
  #labels = svg("g", { class: "labels", "aria-hidden": "true" });
  /** @type {Map<number, {face: SVGGElement, label: SVGGElement}>} */
  #drawn = new Map();
  /** @type {Box | undefined} */
  #drawnBox;
  /** @type {Map<string, Set<number>>} */
  #marks = new Map();
  /** @type {{counts: number[], least: number, most: number} | undefined} */
  #heat;
  /** @type {Tile[] | undefined} Shown in place of the game's own. */
  #tiles;
  #viewport;

  /**
   * Replaces whatever the viewport shows. Tiles keep their numbers wherever they are.
   * @param {Viewport} viewport
   * @param {Game} game
   * @param {number[]} [positions] The cell of each tile, in a game that moves them.
   * @param {BoardView} [before] The view from which they move.
   */
  constructor(viewport, game, positions, before) {
    const board = positions ? boardAt(game.board, positions) : game.board;
    const focused = before?.focusedCell();
    this.#viewport = viewport;
    this.game = game;
    this.positions = positions;
    this.element = viewport.element;
    this.isLarge = game.tiles.length > LARGE;
    /** @type {Geometry} */
    this.geometry = new Geometry(board, arrange(board, game.dictionary.rightToLeft));
    const empty = this.geometry.centres.filter((_, cell) => !this.#isThere(cell));
    this.#sockets.setAttribute("d", empty.map((centre) => `M${pair(centre)}h0`).join(""));
    this.element.setAttribute("class", game.tiles.length > CROWDED ? "flat" : before ? "" : "rolling");
    this.#labels.setAttribute("lang", game.language ?? "");
    this.element.replaceChildren(
      this.#sockets,
      this.#edges,
      this.#faces,
      this.#laid,
      this.#reach,
      this.#trail,
      this.#labels,
    );
    viewport.show(this.geometry.bounds(), this.isLarge, () => this.#drawVisible());
    if (before) this.#moveFrom(before);
    if (before && focused !== undefined) this.#focusNear(before.geometry.centres[focused]);
  }

  /** @param {Tile[]} [tiles] In place of the game's own. */
  showTiles(tiles) {
    if (tiles === this.#tiles) return;
    this.#tiles = tiles;
    this.element.classList.remove("rolling");
    for (const cell of this.#drawn.keys()) this.#erase(cell);
    this.#drawnBox = undefined;
    this.#drawVisible();
    this.showPaths([]);
  }

  /**
   * Draws the first path boldly, and the rest behind it.
   * @param {number[][]} paths
   * @param {{stuck?: boolean}} [look] Stuck: the word goes on, and these paths cannot.
   */
  showPaths([first = [], ...others], { stuck = false } = {}) {
    this.mark("lit", [first, ...others].flat());
    this.mark("chosen", first);
    this.#trail.classList.toggle("stuck", stuck);
    this.#trail.replaceChildren(
      drawTrail(this.geometry, others, "others"),
      drawTrail(this.geometry, [first], "first"),
    );
  }

  /** @param {number[][]} laid Words that stay on the board, each in a colour of its own. */
  showLaid(laid) {
    const paths = laid.filter((cells) => this.areOpen(cells));
    this.mark("used", paths.flat());
    this.#laid.replaceChildren(
      ...paths.map((path, index) => drawTrail(this.geometry, [path], `colour-${index % COLOURS}`)),
    );
  }

  /** @param {number[]} [counts] One for each cell. */
  showHeat(counts = []) {
    if (!counts.length && !this.#heat) return;
    this.#heat = counts.length
      ? { counts, least: Math.min(...counts), most: Math.max(...counts) }
      : undefined;
    this.element.classList.toggle("heated", counts.length > 0);
    for (const cell of this.#drawn.keys()) this.#drawHeat(cell);
  }

  /**
   * Marks the cells that are one step on from `cell`.
   * @param {number} [cell]
   */
  showReach(cell) {
    const reachable = cell === undefined ? [] : [...this.geometry.successors[cell]];
    this.mark("reachable", reachable);
    const lines = reachable.map((to) => this.geometry.step(cell ?? to, to)).filter((step) => step.long);
    const d = lines.map((step) => step.line).join("");
    if (d !== (this.#reach.firstElementChild?.getAttribute("d") ?? ""))
      this.#reach.replaceChildren(svg("path", { class: "line", d }));
  }

  /**
   * Gives these cells a class, and takes it from all others.
   * @param {string} name
   * @param {number[]} cells
   */
  mark(name, cells) {
    const [before = [], marked] = [this.#marks.get(name), new Set(cells)];
    this.#marks.set(name, marked);
    for (const cell of new Set([...before, ...marked])) {
      for (const part of Object.values(this.#drawn.get(cell) ?? {}))
        part.classList.toggle(name, marked.has(cell));
      if (name === "used" || name === "chosen") this.#describe(cell);
    }
  }

  /** @param {number[]} cells Whether each has a tile that can be played. */
  areOpen(cells) {
    return cells.every((cell) => this.#isThere(cell) && this.#tile(cell).label);
  }

  /**
   * What a screen reader says of a tile.
   * @param {number} cell
   */
  nameOf(cell) {
    const { board, text } = this.game;
    const { label, multipliers, value } = this.#tile(cell);
    const { x, y } = board.cells[this.positions?.[cell] ?? cell].at;
    return [
      label || text.tile.blocked,
      value,
      ...multipliers,
      board.definition.requiredCells.includes(cell) && text.tile.required,
      this.#marks.get("used")?.has(cell) && text.tile.used,
      board.definition.grid && text.tile.place(Math.floor(y) + 1, Math.floor(x) + 1),
    ]
      .filter(Boolean)
      .join(", ");
  }

  /** @param {number[]} cells */
  isInView(cells) {
    return contains(this.#viewport.visible, this.#boundsOf(cells));
  }

  /** @param {number[]} cells */
  reveal(cells) {
    if (cells.length) this.#viewport.reveal(this.#boundsOf(cells));
  }

  /**
   * @param {PointerEvent} event
   * @returns {Point} In the board's units.
   */
  pointAt({ clientX, clientY }) {
    return new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
  }

  /** @param {PointerEvent} event */
  cellAt(event) {
    const point = this.pointAt(event);
    // Tiles' wider targets can overlap.
    return this.geometry.cellAt(point, 1) ?? this.geometry.cellAt(point, PRESS);
  }

  focusedCell() {
    const cell = document.activeElement?.getAttribute("data-cell");
    return cell ? Number(cell) : undefined;
  }

  /** @param {Point} direction */
  moveFocus(direction) {
    this.#focus(this.geometry.cellToward(this.focusedCell() ?? 0, direction, (cell) => this.#isThere(cell)));
  }

  /** @param {Point} point */
  #focusNear(point) {
    const away = (/** @type {number} */ cell) => distance(this.geometry.centres[cell], point);
    const nearest = [...this.#drawn.keys()].sort((a, b) => away(a) - away(b)).at(0);
    if (nearest !== undefined) this.#focus(nearest);
  }

  /** @param {number} cell */
  #focus(cell) {
    this.reveal([cell]);
    const face = this.#drawn.get(cell)?.face;
    if (!face) return;
    this.#tabStop?.setAttribute("tabindex", "-1");
    face.tabIndex = 0;
    face.focus({ preventScroll: true });
  }

  /** @param {BoardView} before */
  #moveFrom(before) {
    for (const [cell, parts] of this.#drawn) {
      const [from, to] = [before.geometry.centres[cell], this.geometry.centres[cell]];
      for (const { style, classList } of Object.values(parts)) {
        style.setProperty("--from", `${from.x - to.x}px ${from.y - to.y}px`);
        classList.add(before.#isThere(cell) ? "moved" : "returned");
      }
    }
  }

  /** @param {number} cell */
  #isThere(cell) {
    return this.positions?.[cell] !== GONE;
  }

  /** @param {number} cell */
  #tile(cell) {
    return this.#tiles?.[cell] ?? this.game.tile(cell);
  }

  /** @param {number[]} cells */
  #boundsOf(cells) {
    return this.geometry.bounds(cells.map((cell) => this.geometry.centres[cell]));
  }

  /** The whole board is one tab stop. */
  get #tabStop() {
    return this.#faces.querySelector("[tabindex='0']");
  }

  #drawVisible() {
    const needed = this.isLarge ? this.#viewport.visible : this.geometry.bounds();
    if (this.#drawnBox && contains(this.#drawnBox, needed)) return;
    const { x, y, width, height } = needed;
    this.#draw({ x: x - MARGIN, y: y - MARGIN, width: width + 2 * MARGIN, height: height + 2 * MARGIN });
  }

  /** @param {Box} box */
  #draw(box) {
    const { centres } = this.geometry;
    const around = {
      x: box.x - PITCH,
      y: box.y - PITCH,
      width: box.width + 2 * PITCH,
      height: box.height + 2 * PITCH,
    };
    const cells = new Set(
      [...centres.keys()].filter(
        (cell) => this.#isThere(cell) && contains(around, { ...centres[cell], width: 0, height: 0 }),
      ),
    );
    const focused = this.focusedCell();
    this.#drawnBox = box;
    for (const cell of this.#drawn.keys()) if (!cells.has(cell) && cell !== focused) this.#erase(cell);
    for (const cell of cells) if (!this.#drawn.has(cell)) this.#drawCell(cell);
    this.#edges.replaceChildren(...drawEdges(this.geometry, cells));
    if (!this.#tabStop) this.#faces.firstElementChild?.setAttribute("tabindex", "0");
  }

  /** @param {number} cell */
  #drawCell(cell) {
    const { board, tiles } = this.game;
    const look = {
      isRequired: board.definition.requiredCells.includes(cell),
      isFlat: tiles.length > CROWDED,
    };
    const { face, label } = drawTile(this.geometry, cell, this.#tile(cell), look);
    face.role = "button";
    face.tabIndex = -1;
    face.dataset.cell = String(cell);
    const marks = [...this.#marks].filter(([, cells]) => cells.has(cell)).map(([name]) => name);
    for (const part of [face, label]) part.classList.add(...marks);
    this.#drawn.set(cell, { face, label });
    this.#describe(cell);
    if (this.#heat) this.#drawHeat(cell);
    this.#faces.append(face);
    this.#labels.append(label);
  }

  /** @param {number} cell */
  #describe(cell) {
    const face = this.#drawn.get(cell)?.face;
    face?.setAttribute("aria-label", this.nameOf(cell));
    face?.setAttribute("aria-pressed", String(Boolean(this.#marks.get("chosen")?.has(cell))));
  }

  /** @param {number} cell */
  #erase(cell) {
    for (const part of Object.values(this.#drawn.get(cell) ?? {})) part.remove();
    this.#drawn.delete(cell);
  }

  /** @param {number} cell */
  #drawHeat(cell) {
    const { face, label } = this.#drawn.get(cell) ?? {};
    label?.querySelector(".heat")?.remove();
    face?.removeAttribute("aria-description");
    if (!this.#heat) return;
    const { counts, least, most } = this.#heat;
    const { words, number } = this.game.text;
    face?.style.setProperty("--heat", String((counts[cell] - least) / (most - least) || 0));
    face?.setAttribute("aria-description", words(counts[cell]));
    const figure =
      counts[cell] < 10_000 ? String(counts[cell]) : `${number(Math.round(counts[cell] / 1000))}k`;
    label?.append(svg("text", { class: "heat", y: 20 }, figure));
  }
}
