// Tiles that have moved. A tile keeps the number of the cell where it started, and the engine says where it is.

/** @import { Board } from "./messages.js" */

/** The position of a tile that has left the board, and the tile of an empty cell. */
export const GONE = -1;

/**
 * The tile on each cell.
 * @param {number[]} positions The cell of each tile.
 */
export function tilesByCell(positions) {
  const tiles = positions.map(() => GONE);
  positions.forEach((cell, tile) => cell !== GONE && (tiles[cell] = tile));
  return tiles;
}

/**
 * The board as it is now, numbered by tile. Tiles that are gone take the empty cells, and join nothing.
 * @param {Board} board
 * @param {number[]} positions
 * @returns {Board}
 */
export function boardAt({ definition, cells }, positions) {
  const tiles = tilesByCell(positions);
  const empty = [...tiles.keys()].filter((cell) => tiles[cell] === GONE);
  return {
    definition,
    cells: positions.map((cell) =>
      cell === GONE
        ? { at: cells[empty.pop() ?? 0].at, to: [] }
        : { at: cells[cell].at, to: cells[cell].to.map((to) => tiles[to]).filter((tile) => tile !== GONE) },
    ),
  };
}
