// Exact drags, from centre to centre, on boards where a drag crosses tiles that it does not mean.

import assert from "node:assert/strict";
import { test } from "node:test";
import { arrange } from "../../../src/page/player/arrangement.js";
import { Geometry } from "../../../src/page/player/geometry.js";
import { meanings, Stroke } from "../../../src/page/player/stroke.js";
import { BEE, BOX, CUBE } from "./games.js";

function stepsOf(board) {
  const { reuseTiles } = board.definition;
  return (cells, next) =>
    (!cells.length || board.cells[cells.at(-1)].to.includes(next)) && (reuseTiles || !cells.includes(next));
}

function readingsOf(board, path) {
  const geometry = new Geometry(board, arrange(board, false));
  const stroke = new Stroke(geometry, path[0], geometry.centres[path[0]], 0);
  path.forEach((cell, time) => stroke.extend(geometry.centres[cell], time));
  return stroke.readings(stepsOf(board));
}

for (const [name, board] of Object.entries({ bee: BEE, box: BOX, cube: CUBE })) {
  test(`on ${name}, the path of every exact drag is among its readings`, () => {
    let seed = 1;
    const below = (limit) => (seed = (seed * 48271) % 0x7fffffff) % limit;
    for (let drag = 0; drag < 300; drag++) {
      const path = [];
      for (let length = 3 + below(8); length > 0; length--) {
        // A drag can double a letter. Three running take taps.
        const isTriple = (cell) => cell === path.at(-1) && cell === path.at(-2);
        const next = [...board.cells.keys()].filter((cell) => stepsOf(board)(path, cell) && !isTriple(cell));
        if (next.length) path.push(next[below(next.length)]);
      }
      assert.ok(readingsOf(board, path).map(String).includes(String(path)), `${path}`);
    }
  });
}

test("a drag that spells two new words means either, and one that was played is passed over", () => {
  const spell = (cells) => cells.map((cell) => "tlosabc"[cell]).join("");
  const read = (words, played) =>
    meanings(readingsOf(BEE, [1, 2, 0, 3]), {
      spell,
      isWord: (key) => words.includes(key),
      isPlayed: (key) => played.includes(key),
    }).map(spell);
  assert.deepEqual(read(["lots", "loots"], []), ["lots", "loots"]);
  assert.deepEqual(read(["lots", "loots"], ["lots"]), ["loots"]);
  assert.deepEqual(read(["loots"], ["loots"]), ["loots"]);
  assert.deepEqual(read([], []), ["lots"]);
});
