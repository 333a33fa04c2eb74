// Draws a board, and whatever is laid over it: paths, a heat map, one cell's edges.

/** @import { Board, Point } from "./messages.js" */
import { svg } from "./dom.js";
import { count, number } from "./format.js";
import { distance, Geometry, PITCH } from "./geometry.js";
import { describeTile } from "./tile.js";

/** In pixels. A board that would need smaller tiles scrolls. */
const SMALLEST_TILE = 24;
/** A board with more cells is drawn flat and still, to stay quick. */
const LARGE = 150;

export class BoardView {
  // The trail runs over the tiles' faces and under their letters.
  #edges = svg("g", { class: "edges" });
  #faces = svg("g", { class: "faces" });
  #reach = svg("g", { class: "reach" });
  #trail = svg("g", { class: "trail" });
  #labels = svg("g", { class: "labels", "aria-hidden": "true" });
  /** @type {{face: SVGGElement, label: SVGGElement}[]} */
  #cells = [];
  /** @type {string[]} */
  #tiles = [];

  /**
   * Replaces whatever `element` shows.
   * @param {SVGSVGElement} element
   * @param {Board} board
   * @param {string[]} tiles
   */
  constructor(element, board, tiles) {
    this.element = element;
    this.board = board;
    this.geometry = new Geometry(board);
    const { x, y, width, height } = this.geometry.bounds();
    element.setAttribute("viewBox", `${x} ${y} ${width} ${height}`);
    element.style.setProperty("--columns", String(width / PITCH));
    element.style.setProperty("--rows", String(height / PITCH));
    element.style.setProperty("--smallest-tile", `${SMALLEST_TILE}px`);
    element.classList.toggle("large", tiles.length > LARGE);
    element.replaceChildren(this.#edges, this.#faces, this.#reach, this.#trail, this.#labels);
    this.#drawEdges();
    this.showTiles(tiles);
    this.#faces.classList.add("rolling");
    this.#labels.classList.add("rolling");
  }

  /** @param {string[]} tiles An empty one is drawn blank. */
  showTiles(tiles) {
    if (tiles === this.#tiles) return;
    this.#tiles = tiles;
    this.#cells = tiles.map((tile, cell) => this.#drawCell(tile, cell));
    this.#faces.replaceChildren(...this.#cells.map(({ face }) => face));
    this.#labels.replaceChildren(...this.#cells.map(({ label }) => label));
    this.#faces.classList.remove("rolling");
    this.#labels.classList.remove("rolling");
    this.#cells[0].face.tabIndex = 0;
    this.showPaths([]);
  }

  /**
   * Draws the first path boldly, and the rest behind it.
   * @param {number[][]} paths
   * @param {{stuck?: boolean}} [look] Stuck: the word goes on, and these paths cannot.
   */
  showPaths([first = [], ...others], { stuck = false } = {}) {
    const [chosen, lit] = [new Set(first), new Set([first, ...others].flat())];
    this.#mark("lit", lit);
    this.#mark("chosen", chosen);
    this.#trail.classList.toggle("stuck", stuck);
    this.#trail.replaceChildren(this.#drawTrail(others, "others"), this.#drawTrail([first], "first"));
    if (first.length) this.#reveal(first[first.length - 1]);
  }

  /** @param {number[]} [counts] One for each cell. */
  showHeat(counts = []) {
    if (!counts.length && !this.#faces.classList.contains("heated")) return;
    const [least, most] = [Math.min(...counts), Math.max(...counts)];
    this.#faces.classList.toggle("heated", counts.length > 0);
    this.#labels.classList.toggle("heated", counts.length > 0);
    this.#cells.forEach(({ face, label }, cell) => {
      const words = counts.at(cell);
      face.style.setProperty("--heat", String(((words ?? 0) - least) / (most - least) || 0));
      face.setAttribute("aria-description", words === undefined ? "" : count(words, "word"));
      label.querySelector(".heat")?.remove();
      if (words !== undefined) label.append(svg("text", { class: "heat", y: 18 }, number(words)));
    });
  }

  /**
   * Marks the cells that are one step on from `cell`.
   * @param {number} [cell]
   */
  showReach(cell) {
    const steps = cell === undefined ? [] : this.board.cells[cell].to.map((to) => [cell, to]);
    this.#mark("reachable", new Set(steps.map(([, to]) => to)));
    const lines = steps.map(([from, to]) => this.geometry.step(from, to)).filter((step) => step.long);
    this.#reach.replaceChildren(svg("path", { class: "line", d: lines.map((step) => step.line).join("") }));
  }

  /**
   * The cell under a pointer.
   * @param {PointerEvent} event
   * @param {number} share How much of a tile's width counts as a hit.
   */
  cellAt({ clientX, clientY }, share) {
    const point = new DOMPoint(clientX, clientY).matrixTransform(this.element.getScreenCTM()?.inverse());
    const reach = this.geometry.radius * share;
    const cell = this.geometry.centres.findIndex((centre) => distance(centre, point) < reach);
    return cell < 0 ? undefined : cell;
  }

  focusedCell() {
    const cell = this.#cells.findIndex(({ face }) => face === document.activeElement);
    return cell < 0 ? undefined : cell;
  }

  /** @param {Point} direction */
  moveFocus(direction) {
    const from = this.focusedCell() ?? 0;
    const { face } = this.#cells[this.geometry.cellToward(from, direction)];
    this.#cells[from].face.tabIndex = -1;
    face.tabIndex = 0;
    face.focus();
  }

  /**
   * @param {string} name
   * @param {Set<number>} cells
   */
  #mark(name, cells) {
    this.#cells.forEach(({ face, label }, cell) => {
      face.classList.toggle(name, cells.has(cell));
      label.classList.toggle(name, cells.has(cell));
    });
  }

  /**
   * Scrolls a large board to a cell, and leaves the page where it is.
   * @param {number} cell
   */
  #reveal(cell) {
    const table = this.element.parentElement;
    if (!table) return;
    const [tile, frame] = [this.#cells[cell].face.getBoundingClientRect(), table.getBoundingClientRect()];
    const [left, top] = [tile.x - frame.x - frame.width / 2, tile.y - frame.y - frame.height / 2];
    if (Math.abs(left) > frame.width / 2 || Math.abs(top) > frame.height / 2) table.scrollBy({ left, top });
  }

  #drawEdges() {
    const paths = { line: "", "long line": "", "one-way line": "", arrow: "" };
    this.board.cells.forEach((cell, from) => {
      for (const to of cell.to) {
        const oneWay = this.geometry.isOneWay(from, to);
        if (!oneWay && to <= from) continue;
        const { line, arrow, long } = this.geometry.step(from, to);
        paths[oneWay ? "one-way line" : long ? "long line" : "line"] += line;
        if (oneWay) paths.arrow += arrow;
      }
    });
    this.#edges.append(...Object.entries(paths).map(([name, d]) => svg("path", { class: name, d })));
  }

  /**
   * @param {number[][]} paths
   * @param {string} name
   */
  #drawTrail(paths, name) {
    const { centres, radius } = this.geometry;
    // Thousands of paths share a few steps.
    const steps = new Set(
      paths.flatMap((path) => path.slice(1).map((to, at) => path[at] * centres.length + to)),
    );
    const shapes = [...steps].map((step) =>
      this.geometry.step(Math.floor(step / centres.length), step % centres.length),
    );
    const lines = Object.entries({
      line: shapes.map(({ line, long }) => (long ? "" : line)),
      "long line": shapes.map(({ line, long }) => (long ? line : "")),
      chevron: shapes.map(({ chevron }) => chevron),
    }).map(([kind, parts]) => svg("path", { class: kind, d: parts.join("") }));
    const starts = new Set(paths.map((path) => path[0]));
    const stops = [...new Set(paths.flat())].map((cell) => {
      const { x, y } = centres[cell];
      return svg("circle", { class: starts.has(cell) ? "start" : "stop", cx: x, cy: y, r: radius * 0.74 });
    });
    return svg("g", { class: name }, ...lines, ...stops);
  }

  /**
   * @param {string} written
   * @param {number} cell
   */
  #drawCell(written, cell) {
    const { x, y } = this.geometry.centres[cell];
    const tile = describeTile(written);
    const required = this.board.definition.requiredCells.includes(cell);
    const kind = tile.blocked || !written ? "blocked" : required ? "required" : "open";
    const place = { class: `cell ${kind}`, transform: `translate(${x} ${y})` };
    const name = [tile.label || "Blocked", ...tile.multipliers, ...(required ? ["required"] : [])].join(", ");

    const shape = this.geometry.outline();
    const depth = this.#tiles.length > LARGE ? [] : ["shadow", "side"];
    const layers = [...depth, "top"].map((layer) => svg("path", { class: layer, d: shape }));
    const face = svg(
      "g",
      { ...place, role: "button", tabindex: -1, "aria-label": name },
      svg("g", {}, ...layers),
    );
    const star = required ? [svg("text", { class: "star", y: -35 }, "★")] : [];
    const scaled = { ...place, transform: `${place.transform} scale(${this.geometry.radius / 42})` };
    const label = svg("g", scaled, svg("g", {}, ...this.#drawPrint(tile), ...star));
    for (const part of [face, label])
      part.style.setProperty("--turn", String(cell / this.board.cells.length));
    return { face, label };
  }

  /** @param {import("./tile.js").Tile} tile */
  #drawPrint({ label, texts, multipliers }) {
    const size = Math.min(42, 98 / ([...label].length + 1));
    const values = new Map(Object.entries(this.board.definition.scoring?.letterValues ?? {}));
    const value = texts.length === 1 ? values.get(texts[0]) : undefined;
    const badges = multipliers.map((multiplier, index) =>
      svg(
        "g",
        { class: `badge by-${multiplier.at(-1)}`, transform: `translate(${index ? 24 : -24} -37)` },
        svg("rect", { x: -18, y: -10, width: 36, height: 20, rx: 10 }),
        svg("text", {}, multiplier.toUpperCase()),
      ),
    );
    const corner = this.geometry.hexagonal ? { x: 0, y: 35 } : { x: 30, y: 30 };
    const worth = value === undefined ? [] : [svg("text", { class: "value", ...corner }, String(value))];
    return [svg("text", { class: "letter", "font-size": size }, label), ...worth, ...badges];
  }
}
