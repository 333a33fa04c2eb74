// Boards and games for tests that have no browser and no server.

import { Api } from "../../../src/page/player/api.js";
import { Game } from "../../../src/page/player/game.js";

const DEFINITION = { cells: [], links: [], requiredCells: [], minLength: 3, goal: "GOAL_UNSPECIFIED" };

/** A board with a cell at each `[x, y]`, and a step wherever `joins` says. */
export function boardOf(places, joins, definition = {}) {
  const cells = places.map(([x, y], from) => ({
    at: { x, y },
    to: [...places.keys()].filter((to) => joins(from, to)),
  }));
  return { cells, definition: { ...DEFINITION, cells, ...definition } };
}

export function gridOf(rows, columns, { grid, ...definition } = {}) {
  const places = Array.from({ length: rows * columns }, (_, cell) => [
    cell % columns,
    Math.floor(cell / columns),
  ]);
  const touch = (a, b) => a !== b && places[a].every((at, axis) => Math.abs(at - places[b][axis]) <= 1);
  return boardOf(places, touch, {
    cells: [],
    grid: { rows, columns, steps: [], layers: 0, ...grid },
    ...definition,
  });
}

const pairs = (text) => text.split(" ").map((pair) => pair.split(",").map(Number));

export const BEE = boardOf(pairs("1,1 0.5,0 1.5,0 2,1 1.5,2 0.5,2 0,1"), () => true, {
  reuseTiles: true,
  requiredCells: [0],
  minLength: 4,
});

export const BOX = boardOf(
  pairs("1,0 2,0 3,0 4,1 4,2 4,3 3,4 2,4 1,4 0,3 0,2 0,1"),
  (a, b) => Math.floor(a / 3) !== Math.floor(b / 3),
  { reuseTiles: true, goal: "GOAL_CHAIN" },
);

const inCube = Array.from({ length: 27 }, (_, cell) => [
  cell % 3,
  Math.floor(cell / 3) % 3,
  Math.floor(cell / 9),
]);
export const CUBE = boardOf(
  inCube.map(([x, y, layer]) => [x + 4 * layer, y]),
  (a, b) => a !== b && inCube[a].every((at, axis) => Math.abs(at - inCube[b][axis]) <= 1),
);

/** A game whose engine is `replies`: for each method, a function from the request to its only message. */
export function gameOf(board, letters, { key = [], language = "", replies = {}, remote = false } = {}) {
  const tiles = letters.split(" ");
  const client = {
    async *call(method, request) {
      yield replies[method](request);
    },
  };
  return new Game({
    api: new Api(client),
    puzzle: { board: { name: "test" }, tiles },
    dictionary: { name: "list", language, capitals: {}, wordCount: 1, remote },
    board,
    plainTiles: tiles,
    values: [],
    key: key.map((word) => ({ spellings: [], cells: [], ...(word.word ? word : { word }) })),
  });
}

/** A judged word. */
export const checked = (word, status = "VALID", fields = {}) => ({
  word,
  key: word,
  status: `WORD_STATUS_${status}`,
  cells: [],
  score: 0,
  spellings: [],
  ...fields,
});
