// Where a board's tiles and edges go, in the units of its drawing.

/** @import { Board, Point } from "./messages.js" */

/** From one tile's centre to the next. */
export const PITCH = 100;
/** Further than to any tile that touches. */
const LONG_STEP = 1.6 * PITCH;
const HEXAGON_ROW = Math.sqrt(3) / 2;
/** Half the width of the stroke that board.css gives a tile. */
const CORNER = 14;
/** Above this, comparing every cell with every other is too slow to be worth it. */
const FEW_CELLS = 150;

/**
 * @typedef {{from: Point, via: Point, to: Point}} Curve A quadratic Bézier curve.
 * @typedef {Point & {width: number, height: number}} Box
 */

export class Geometry {
  /**
   * @param {Board} board
   * @param {Point[]} places One for each cell, in tile widths.
   */
  constructor({ cells, definition: { grid, links } }, places) {
    /** The steps that a board has besides those of its grid. */
    this.links = links;
    this.successors = cells.map((cell) => new Set(cell.to));
    this.hexagonal = isHoneycomb(places);
    const across = PITCH / (grid || this.hexagonal ? 1 : crowding(places));
    const down = across * (this.hexagonal ? HEXAGON_ROW : 1);
    this.centres = places.map(({ x, y }) => ({ x: x * across, y: y * down }));
    /** How far it is around a board whose edges join. */
    this.period =
      grid?.wrap && grid.layers < 2 ? { x: grid.columns * across, y: grid.rows * down } : undefined;
    const hasArrows = cells.some((cell, from) => cell.to.some((to) => this.isOneWay(from, to)));
    /** Half a tile's width. Arrows need wider gaps. */
    this.radius = hasArrows ? 33 : this.hexagonal ? 44 : 42;
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  isOneWay(from, to) {
    return !this.successors[to].has(from);
  }

  /**
   * @param {Point[]} centres
   * @returns {Box} What holds the tiles at these centres.
   */
  bounds(centres = this.centres) {
    const margin = PITCH * (this.period ? 0.8 : 0.62);
    const [xs, ys] = [centres.map(({ x }) => x), centres.map(({ y }) => y)];
    const [x, y] = [Math.min(...xs) - margin, Math.min(...ys) - margin];
    return { x, y, width: Math.max(...xs) + margin - x, height: Math.max(...ys) + margin - y };
  }

  /** A tile's outline, about its centre. A round stroke softens the corners. */
  outline() {
    const corners = this.hexagonal ? 6 : 4;
    const reach = (this.radius - CORNER) / Math.cos(Math.PI / corners);
    const points = Array.from({ length: corners }, (_, corner) => {
      const angle = (2 * Math.PI * (corner + 0.5)) / corners;
      return pair({ x: reach * Math.cos(angle), y: reach * Math.sin(angle) });
    });
    return `M${points.join("L")}Z`;
  }

  /**
   * The SVG paths of one step: its line, an arrowhead if it is one-way, and a chevron on the way.
   * @param {number} from
   * @param {number} to
   */
  step(from, to) {
    const [start, end] = [this.centres[from], this.centres[to]];
    if (from === to) return { line: this.#loop(start), arrow: "", chevron: "", long: true };
    const { x, y } = this.#shortestWay(start, end);
    const length = Math.hypot(x, y);
    const wraps = distance(shift(start, x, y), end) > 1;
    // A step over the board's edge leaves on one side, and comes back on the other.
    const stub = (0.72 * PITCH) / Math.max(Math.abs(x), Math.abs(y));
    const curves = wraps
      ? [straight(start, shift(start, x * stub, y * stub)), straight(shift(end, -x * stub, -y * stub), end)]
      : [this.#aroundTiles(from, to)];
    return {
      line: curves.map((curve) => `M${pair(curve.from)}Q${pair(curve.via)} ${pair(curve.to)}`).join(""),
      arrow: this.isOneWay(from, to) ? this.#arrowhead(curves[curves.length - 1]) : "",
      chevron: wraps ? chevron(curves[0], 0.8) + chevron(curves[1], 0.2) : chevron(curves[0], 0.5),
      long: length >= LONG_STEP,
    };
  }

  /**
   * @param {Point} point
   * @param {number} share How much of a tile's radius counts as a hit.
   */
  cellAt(point, share) {
    const reach = this.radius * share;
    const cell = this.centres.findIndex(
      (centre) => Math.abs(centre.x - point.x) < reach && distance(centre, point) < reach,
    );
    return cell < 0 ? undefined : cell;
  }

  /**
   * The cells from one to another, by steps that all go one way.
   * @param {number} from
   * @param {number} to
   */
  lineBetween(from, to) {
    const way = (/** @type {number} */ a, /** @type {number} */ b) =>
      this.#shortestWay(this.centres[a], this.centres[b]);
    const lines = [...this.successors[from]].map((second) => {
      const [line, step] = [[from], way(from, second)];
      /** @type {number | undefined} */
      let next = second;
      while (next !== undefined && !line.includes(next) && line.at(-1) !== to) {
        const last = /** @type {number} */ (next);
        line.push(last);
        next = [...this.successors[last]].find((cell) => distance(way(last, cell), step) < 1);
      }
      const steps = line.length - 1;
      const wraps = distance(shift(this.centres[from], step.x * steps, step.y * steps), this.centres[to]) > 1;
      return { line, wraps };
    });
    // Where the edges join, the line that stays on the board is the one that was drawn.
    return lines
      .filter(({ line }) => line.at(-1) === to)
      .sort((a, b) => Number(a.wraps) - Number(b.wraps) || a.line.length - b.line.length)
      .at(0)?.line;
  }

  /**
   * The nearest cell in a direction, for the arrow keys.
   * @param {number} from
   * @param {Point} direction
   * @param {(cell: number) => boolean} isThere
   */
  cellToward(from, direction, isThere) {
    let [nearest, least] = [from, Infinity];
    this.centres.forEach((centre, cell) => {
      const [x, y] = [centre.x - this.centres[from].x, centre.y - this.centres[from].y];
      const ahead = x * direction.x + y * direction.y;
      const cost = ahead + 2 * Math.abs(x * direction.y - y * direction.x);
      if (ahead > 1 && cost < least && isThere(cell)) [nearest, least] = [cell, cost];
    });
    return nearest;
  }

  /**
   * @param {Point} start
   * @param {Point} end
   */
  #shortestWay(start, end) {
    const along = (/** @type {"x" | "y"} */ axis) => {
      const [direct, period] = [end[axis] - start[axis], this.period?.[axis] ?? Infinity];
      return Math.abs(direct) > period / 2 + 1 ? direct - Math.sign(direct) * period : direct;
    };
    return { x: along("x"), y: along("y") };
  }

  /**
   * A straight line would seem to stop at any tile in its way, so such a step bows.
   * @param {number} from
   * @param {number} to
   * @returns {Curve}
   */
  #aroundTiles(from, to) {
    const [start, end] = [this.centres[from], this.centres[to]];
    const line = straight(start, end);
    const length = distance(start, end);
    if (length < LONG_STEP || this.centres.length > FEW_CELLS) return line;
    const others = this.centres.filter((centre) => centre !== start && centre !== end);
    const room = (/** @type {Curve} */ curve) => {
      const samples = [0.2, 0.35, 0.5, 0.65, 0.8].map((t) => pointOn(curve, t));
      const gaps = samples.flatMap((sample) => others.map((centre) => distance(sample, centre)));
      return Math.round(Math.min(...gaps, this.radius * 1.3));
    };
    // Both directions try the same side first, and so share a line.
    const bowed = (from < to ? [1, -1] : [-1, 1]).map((side) => {
      const bow = (side * PITCH) / length;
      return { ...line, via: shift(line.via, (end.y - start.y) * bow, (start.x - end.x) * bow) };
    });
    return bowed.reduce((best, curve) => (room(curve) > room(best) ? curve : best), line);
  }

  /** @param {Curve} curve */
  #arrowhead(curve) {
    const clearance = (/** @type {Point} */ { x, y }) => {
      const [across, down] = [Math.abs(x - curve.to.x), Math.abs(y - curve.to.y)];
      const round = Math.hypot(across, down);
      return this.hexagonal ? round : Math.max(across, down, round / 1.3);
    };
    const stride = 1 / distance(curve.from, curve.to);
    let t = 1;
    while (t > 0 && clearance(pointOn(curve, t)) < this.radius + 4) t -= stride;
    return `${vee(pointOn(curve, t - 11 * stride), pointOn(curve, t), 0.55)}Z`;
  }

  /** @param {Point} centre */
  #loop(centre) {
    return `M${pair(centre)}c${this.radius * 0.3},${-this.radius * 2} ${this.radius * 2},${-this.radius * 0.3} 0,0`;
  }
}

/**
 * Whether every other row sits half a tile over.
 * @param {Point[]} places
 */
function isHoneycomb(places) {
  const [first] = places;
  const fits = (/** @type {Point} */ { x, y }) =>
    Number.isInteger(y - first.y) && Number.isInteger(x - first.x + (y - first.y) / 2);
  return places.every(fits) && places.some(({ y }) => (y - first.y) % 2 !== 0);
}

/**
 * The gap between the two closest cells, where it is so small that their tiles would overlap.
 * @param {Point[]} places
 */
function crowding(places) {
  let least = 1;
  for (const a of places.slice(0, FEW_CELLS)) {
    for (const b of places) least = Math.min(least, Math.max(Math.abs(a.x - b.x), Math.abs(a.y - b.y)) || 1);
  }
  return Math.max(least, 0.05);
}

/**
 * @param {Curve} curve
 * @param {number} t
 */
function chevron(curve, t) {
  // A little past `t`, to leave room for a step that comes back the other way.
  const unit = 1 / distance(curve.from, curve.to);
  return vee(pointOn(curve, t + 1.5 * unit), pointOn(curve, t + 5 * unit), 0.9);
}

/**
 * Two strokes that meet at `tip`.
 * @param {Point} behind
 * @param {Point} tip
 * @param {number} spread Half its width, as a share of its length.
 */
function vee(behind, tip, spread) {
  const [x, y] = [(tip.x - behind.x) * spread, (tip.y - behind.y) * spread];
  return `M${pair(shift(behind, y, -x))}L${pair(tip)}L${pair(shift(behind, -y, x))}`;
}

/** @type {(from: Point, to: Point) => Curve} */
const straight = (from, to) => ({ from, via: shift(from, (to.x - from.x) / 2, (to.y - from.y) / 2), to });

/** @type {(curve: Curve, t: number) => Point} */
const pointOn = ({ from, via, to }, t) => ({
  x: (1 - t) ** 2 * from.x + 2 * t * (1 - t) * via.x + t ** 2 * to.x,
  y: (1 - t) ** 2 * from.y + 2 * t * (1 - t) * via.y + t ** 2 * to.y,
});

/** @type {(point: Point, x: number, y: number) => Point} */
const shift = (point, x, y) => ({ x: point.x + x, y: point.y + y });

/** @type {(a: Point, b: Point) => number} */
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);

/** @type {(point: Point) => string} */
export const pair = ({ x, y }) => `${x.toFixed(1)},${y.toFixed(1)}`;
