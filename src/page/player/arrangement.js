// Where to draw each cell, in tile widths. The engine's positions stand, unless they would waste the stage.

/** @import { Board, Cell, Point } from "./messages.js" */
import { groupStarts } from "./shape.js";

/** The engine puts a graph with no positions on a ring, which leaves room for only this many tiles. */
const LARGEST_RING = 8;
const LARGEST_UNTANGLED = 400;
const SWAPS_PER_CELL = 2000;
const MOST_SWAPS = 200_000;
/** Between the centres of cells that the page places. It leaves room to see the edges. */
const SPACING = 1.12;
/** Between the centres of the nearest cells of two groups. */
const GROUP_GAP = 1.5;

/**
 * @param {Board} board
 * @param {boolean} isRightToLeft Whether a grid's rows start on the right.
 * @returns {Point[]}
 */
export function arrange({ cells, definition }, isRightToLeft) {
  const places = cells.map(({ at }) => at);
  if (definition.grid) {
    const folded = definition.grid.layers > 1 ? foldGroups(places) : places;
    return isRightToLeft ? folded.map(({ x, y }) => ({ x: -x, y })) : folded;
  }
  if (definition.cells.some(({ at }) => at)) return foldGroups(places);
  return cells.length > LARGEST_RING && cells.length <= LARGEST_UNTANGLED ? untangle(cells) : places;
}

/**
 * Groups in a long row, such as the layers of a cube, are wrapped into several rows.
 * @param {Point[]} places
 */
function foldGroups(places) {
  const xs = [...new Set(places.map(({ x }) => x))].sort((a, b) => a - b);
  const starts = groupStarts(xs);
  const groupOf = (/** @type {number} */ x) => starts.findLastIndex((start) => start <= x);
  const ys = places.map(({ y }) => y);
  const width = Math.max(...xs.map((x) => x - starts[groupOf(x)]));
  const height = Math.max(...ys) - Math.min(...ys);
  const isLongRow = xs[xs.length - 1] - xs[0] + 1 > 3 * (height + 1);
  if (starts.length < 3 || !width || !isLongRow) return places;

  const across = Math.ceil(Math.sqrt((starts.length * (height + GROUP_GAP)) / (width + GROUP_GAP)));
  return places.map(({ x, y }) => {
    const group = groupOf(x);
    const row = Math.floor(group / across);
    const indent = Math.max(0, (row + 1) * across - starts.length) / 2;
    return {
      x: x - starts[group] + ((group % across) + indent) * (width + GROUP_GAP),
      y: y + row * (height + GROUP_GAP),
    };
  });
}

/**
 * Puts the cells on a square lattice, and swaps them to shorten the edges, by simulated annealing.
 * @param {Cell[]} cells
 */
function untangle(cells) {
  const neighbours = cells.map(({ to }) => new Set(to));
  cells.forEach(({ to }, from) => to.forEach((cell) => neighbours[cell].add(from)));
  const edges = neighbours.map((set) => [...set]);
  const degree = edges.flat().length / cells.length;

  const side = Math.ceil(Math.sqrt(cells.length));
  // The places past the last cell are empty, and are swapped too.
  const slots = side * Math.ceil(cells.length / side);
  const places = Array.from({ length: slots }, (_, slot) => ({ x: slot % side, y: Math.floor(slot / side) }));
  const strain = (/** @type {number} */ cell) => {
    const { x, y } = places[cell];
    return (edges[cell] ?? []).reduce(
      (sum, to) => sum + (places[to].x - x) ** 2 + (places[to].y - y) ** 2,
      0,
    );
  };

  // Seeded, so that a board looks the same to everyone.
  let seed = 1;
  const random = () => (seed = (seed * 48271) % 0x7fffffff) / 0x7fffffff;
  const swaps = Math.min(SWAPS_PER_CELL * cells.length, MOST_SWAPS) / Math.max(1, degree / 8);
  for (let swap = 0; swap < swaps; swap++) {
    const temperature = degree * side * (1 - swap / swaps) ** 4;
    const [a, b] = [Math.floor(random() * slots), Math.floor(random() * slots)];
    const before = strain(a) + strain(b);
    [places[a], places[b]] = [places[b], places[a]];
    const isKept = strain(a) + strain(b) - before < -temperature * Math.log(random());
    if (!isKept) [places[a], places[b]] = [places[b], places[a]];
  }
  return cells.map((_, cell) => ({ x: places[cell].x * SPACING, y: places[cell].y * SPACING }));
}
