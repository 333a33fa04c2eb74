// Reads a drag over the board as a path.
//
// Where steps are long, as on a cube, a drag crosses tiles that the player does not mean. So a tile
// is certain only where the drag starts, turns, rests or ends. The others are used if they are needed.

/** @import { Geometry } from "./geometry.js" */
/** @import { Point } from "./messages.js" */
import { distance } from "./geometry.js";

/** A drag must pass this near a tile's centre, as a share of its radius, so that diagonals are easy. */
const HIT = 0.85;
/** In the board's units. A fast drag is filled in at this spacing. */
const STRIDE = 10;
const REST = { distance: 8, milliseconds: 200 };
const TURN_RADIANS = Math.PI / 6;
const MOST_READINGS = 200;

/**
 * @typedef {{cell: number, nearest: Point, rested: boolean}} Visit
 * @typedef {{cells: number[], ignored: number, guessed: number}} Reading
 */

export class Stroke {
  /** @type {Visit[]} */
  #visits;
  #last;
  #rest;
  #geometry;

  /**
   * @param {Geometry} geometry
   * @param {number} cell
   * @param {Point} point
   * @param {number} time
   */
  constructor(geometry, cell, point, time) {
    this.#geometry = geometry;
    this.#visits = [{ cell, nearest: point, rested: false }];
    this.#last = point;
    this.#rest = { point, time };
  }

  /** The tiles that it has crossed. */
  get cells() {
    return this.#visits.map(({ cell }) => cell);
  }

  /**
   * @param {Point} point
   * @param {number} time
   * @returns {boolean} Whether it reached another tile.
   */
  extend(point, time) {
    const [from, before] = [this.#last, this.#visits.length];
    if (distance(point, this.#rest.point) > REST.distance) {
      const visit = this.#visits[before - 1];
      const hasRested = time - this.#rest.time > REST.milliseconds;
      visit.rested ||= hasRested && this.#geometry.cellAt(this.#rest.point, HIT) === visit.cell;
      this.#rest = { point, time };
    }
    const strides = Math.ceil(distance(from, point) / STRIDE);
    for (let stride = 1; stride <= strides; stride++) {
      const share = stride / strides;
      this.#pass({ x: from.x + (point.x - from.x) * share, y: from.y + (point.y - from.y) * share });
    }
    this.#last = point;
    return this.#visits.length > before;
  }

  /**
   * The paths that it may mean. They ignore equally few certain tiles, and the fewest guesses come first.
   * @param {(cells: number[], next: number) => boolean} canStep
   */
  readings(canStep) {
    /** @type {Reading[]} */
    let readings = [{ cells: [], ignored: 0, guessed: 0 }];
    this.#visits.forEach(({ cell }, index) => {
      const isCertain = this.#isCertain(index);
      const all = readings
        .flatMap((reading) => continuations(reading, cell, isCertain, canStep))
        .sort((a, b) => a.ignored - b.ignored || a.guessed - b.guessed);
      readings = all.filter(({ ignored }) => ignored === all[0].ignored).slice(0, MOST_READINGS);
    });
    return readings.map(({ cells }) => cells);
  }

  /** @param {Point} point */
  #pass(point) {
    const cell = this.#geometry.cellAt(point, HIT);
    if (cell === undefined) return;
    const [visit, centre] = [this.#visits[this.#visits.length - 1], this.#geometry.centres[cell]];
    if (cell !== visit.cell) this.#visits.push({ cell, nearest: point, rested: false });
    else if (distance(point, centre) < distance(visit.nearest, centre)) visit.nearest = point;
  }

  /** @param {number} index */
  #isCertain(index) {
    const [before, visit, after] = [index - 1, index, index + 1].map((at) => this.#visits[at]);
    if (!before || !after || visit.rested) return true;
    const turn = heading(visit.nearest, after.nearest) - heading(before.nearest, visit.nearest);
    return Math.cos(turn) < Math.cos(TURN_RADIANS);
  }
}

/**
 * The readings that a player may mean: one for each new word among them, or else the likeliest.
 * @param {number[][]} readings
 * @param {{spell(cells: number[]): string, isWord(key: string): boolean, isPlayed(key: string): boolean}} words
 */
export function meanings(readings, { spell, isWord, isPlayed }) {
  /** @type {Map<string, number[]>} */
  const words = new Map();
  for (const cells of readings) {
    const key = spell(cells);
    if (isWord(key) && !words.has(key)) words.set(key, cells);
  }
  const unplayed = [...words].filter(([key]) => !isPlayed(key)).map(([, cells]) => cells);
  return unplayed.length ? unplayed : [...words.values(), ...readings].slice(0, 1);
}

/**
 * @param {Reading} reading
 * @param {number} cell
 * @param {boolean} isCertain
 * @param {(cells: number[], next: number) => boolean} canStep
 * @returns {Reading[]}
 */
function continuations(reading, cell, isCertain, canStep) {
  const { cells, ignored, guessed } = reading;
  const isBack = cell === cells.at(-2);
  const next = canStep(cells, cell) ? [...cells, cell] : isBack ? cells.slice(0, -1) : undefined;
  if (!next && (!isCertain || cell === cells.at(-1))) return [reading];
  // Where a drag goes on to a tile that it cannot have, the path that followed it furthest is best.
  if (!next) return [{ cells, ignored: ignored + 1, guessed: -cells.length }];
  const taken = { cells: next, ignored, guessed: guessed + Number(!isCertain) };
  // A drag cannot show a doubled letter, on a board that allows one.
  const doubled = canStep(next, cell)
    ? [{ ...taken, cells: [...next, cell], guessed: taken.guessed + 1 }]
    : [];
  return [...(isCertain ? [] : [reading]), taken, ...doubled];
}

/** @type {(from: Point, to: Point) => number} */
const heading = (from, to) => Math.atan2(to.y - from.y, to.x - from.x);
