import assert from "node:assert/strict";
import { test } from "node:test";
import { splitPhrases } from "../../../src/page/player/letters.js";
import { boardAt, tilesByCell } from "../../../src/page/player/positions.js";
import { describeTile, typedTile } from "../../../src/page/player/tile.js";
import { retype, spellSteps } from "../../../src/page/player/trace.js";
import { gridOf } from "./games.js";

test("a tile has a label, texts, multipliers and a value", () => {
  const described = (...given) => Object.values(describeTile(...given));
  assert.deepEqual(described("qu:2w", {}, [12]), ["Qu", ["qu"], ["2w"], "12"]);
  assert.deepEqual(described("a|z", {}, [1, 10]), ["A/Z", ["a", "z"], [], "1/10"]);
  assert.deepEqual(described("a|e", {}, [1, 1]), ["A/E", ["a", "e"], [], "1"]);
  assert.deepEqual(described("?", {}, [0]), ["?", [], [], "0"]);
  assert.deepEqual(described("-ing", {}), ["-ing", ["ing"], [], undefined]);
  assert.deepEqual(described(".", {}), ["", [], []]);
  assert.deepEqual([describeTile("i", { i: "İ" }).label, describeTile("ß", {}).label], ["İ", "ß"]);
  assert.deepEqual(["qu", "q", "th", "a"].map(typedTile), ["qu", "[q]", "[th]", "a"]);
});

test("a traced word keeps its cells while its open tiles are typed, and no longer", () => {
  const texts = [["t"], [], ["a", "e"], ["n"]];
  const traced = [{ cell: 0, text: "t" }, { cell: 1 }, { cell: 2 }, { cell: 3, text: "n" }];
  const after = (typed) => retype(traced, typed, (cell) => texts[cell]);
  assert.equal(spellSteps(traced), "t??n");
  for (const typed of ["th?n", "then", "THEN", "t?n", "tжan"]) {
    assert.deepEqual(
      after(typed).map(({ cell }) => cell),
      [0, 1, 2, 3],
    );
    assert.equal(spellSteps(after(typed)), typed);
  }
  for (const typed of ["thin", "thens", "hen", ""]) assert.deepEqual(after(typed), []);
});

test("a list with commas may have phrases", () => {
  assert.deepEqual(splitPhrases("polar bear, t-rex;; Zoë,"), ["polar bear", "t-rex", "Zoë"]);
  assert.deepEqual(splitPhrases(" cat  dog "), ["cat", "dog"]);
});

test("tiles that have moved keep their numbers, and take the steps of their new cells", () => {
  // Of a column of three, the middle tile has gone and the top one has taken its place.
  const positions = [1, -1, 2];
  assert.deepEqual(tilesByCell(positions), [-1, 0, 2]);
  assert.deepEqual(boardAt(gridOf(3, 1), positions).cells, [
    { at: { x: 0, y: 1 }, to: [2] },
    { at: { x: 0, y: 0 }, to: [] },
    { at: { x: 0, y: 2 }, to: [0] },
  ]);
});
