// How a board's cells join, as a player would be told it.

/** @import { Board, Cell } from "./messages.js" */

/**
 * Any: every tile follows any. Sides: any but those of its own group. Lines: only a drawing can say.
 * @typedef {"touching" | "rook" | "knight" | "straight" | "any" | "sides" | "layers" | "lines"} Shape
 */

/** Above this, comparing every cell with every other is too slow to be worth it. */
const FEW_CELLS = 400;
/** Further than to a diagonal neighbour, in tile widths. */
const TOUCHING = 1.45;

/**
 * @param {Board} board
 * @returns {Shape}
 */
export function shapeOf({ definition: { grid, cells: listed }, cells }) {
  if (grid?.straight) return "straight";
  if (grid?.steps.length) return "lines";
  if (grid?.neighbors === "NEIGHBORS_ROOK") return "rook";
  if (grid) return grid.neighbors === "NEIGHBORS_KNIGHT" ? "knight" : "touching";
  if (cells.length > FEW_CELLS) return "lines";
  if (joinsExactly(cells, () => true)) return "any";
  if (!listed.every(({ at }) => at)) return "lines";

  const apart = (/** @type {number} */ a, /** @type {number} */ b) =>
    Math.hypot(cells[a].at.x - cells[b].at.x, cells[a].at.y - cells[b].at.y);
  if (joinsExactly(cells, (a, b) => apart(a, b) < TOUCHING)) return "touching";
  if (hasSides(cells)) return "sides";
  return hasLayers(cells) ? "layers" : "lines";
}

/**
 * Where each group of cells starts, from the left. An empty column parts two groups.
 * @param {number[]} xs
 */
export function groupStarts(xs) {
  const sorted = [...new Set(xs)].sort((a, b) => a - b);
  return sorted.filter((x, index) => index === 0 || x - sorted[index - 1] >= 2);
}

/** @param {Cell[]} cells */
function hasSides(cells) {
  const sideOf = cells.map(({ to }) => cells.findIndex((_, cell) => !to.includes(cell)));
  const isInLine = (/** @type {"x" | "y"} */ axis, /** @type {number} */ side) =>
    cells.every(({ at }, cell) => sideOf[cell] !== side || at[axis] === cells[side].at[axis]);
  return (
    joinsExactly(cells, (a, b) => sideOf[a] !== sideOf[b]) &&
    sideOf.every((side) => side >= 0 && (isInLine("x", side) || isInLine("y", side)))
  );
}

/** @param {Cell[]} cells */
function hasLayers(cells) {
  const starts = groupStarts(cells.map(({ at }) => at.x));
  const places = cells.map(({ at: { x, y } }) => {
    const layer = starts.findLastIndex((start) => start <= x);
    return [x - starts[layer], y, layer];
  });
  return joinsExactly(cells, (a, b) => places[a].every((at, axis) => Math.abs(at - places[b][axis]) <= 1));
}

/**
 * @param {Cell[]} cells
 * @param {(from: number, to: number) => boolean} joins Asked of two different cells.
 */
function joinsExactly(cells, joins) {
  return cells.every(({ to }, from) => {
    const next = new Set(to);
    return cells.every((_, cell) => cell === from || next.has(cell) === joins(from, cell));
  });
}
