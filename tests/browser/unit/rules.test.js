import assert from "node:assert/strict";
import { test } from "node:test";
import { LANGUAGES, textFor } from "../../../src/page/player/languages/index.js";
import { describeRules, pointsByLength } from "../../../src/page/player/rules.js";
import { shapeOf } from "../../../src/page/player/shape.js";
import { BEE, boardOf, BOX, CUBE, gameOf, gridOf } from "./games.js";

const rulesOf = (board, letters = board.cells.map(() => "a").join(" ")) =>
  describeRules(gameOf(board, letters)).full.join(" ");

test("a board's shape is read from its steps", () => {
  const row = [0, 1, 2, 3].map((x) => [x, 0]);
  const boards = {
    touching: boardOf(row, (a, b) => Math.abs(a - b) === 1),
    lines: boardOf(row, (a, b) => b === a + 1),
    rook: gridOf(2, 2, { grid: { neighbors: "NEIGHBORS_ROOK" } }),
    straight: gridOf(2, 2, { grid: { straight: true } }),
    any: BEE,
    sides: BOX,
    layers: CUBE,
  };
  assert.deepEqual(Object.values(boards).map(shapeOf), Object.keys(boards));
});

test("the rules say how tiles join, and whether they can be used again", () => {
  assert.match(rulesOf(gridOf(2, 2)), /must touch.*3 letters or more.*only once/);
  assert.match(rulesOf(CUBE), /layers, stacked.*layer above or below/);
  assert.match(rulesOf(BOX), /same side.*use a tile again/);
  assert.match(rulesOf(gridOf(3, 3, { grid: { wrap: true } })), /opposite/);
  assert.equal(describeRules(gameOf(BEE, "a b c d e f g")).brief[0], "Use the ★");
});

test("the rules explain each special tile that the board has, and no other", () => {
  assert.match(
    rulesOf(gridOf(2, 3), "? a|e re- -ing qu x"),
    /\? stands for any.*A\/E stands for.*Re- can only start.*-ing can only end.*Qu is played whole/,
  );
  assert.doesNotMatch(rulesOf(gridOf(2, 2)), /stands for|can only|whole/);
});

test("points are listed by runs of lengths, from the shortest word", () => {
  assert.deepEqual(pointsByLength({ byLength: { 1: 9, 3: 1, 6: 2, 7: 5 } }, 4), [
    { letters: "4–5", points: 1 },
    { letters: "6", points: 2 },
    { letters: "7+", points: 5 },
  ]);
});

test("a dictionary's language picks the words, and any other gets English", () => {
  const tags = ["de-CH", "ES", "fr", "en-GB", "he", ""].map((tag) => textFor(tag).tag);
  assert.deepEqual(tags, ["de", "es", "fr", "en", "en", "en"]);
  assert.deepEqual(
    LANGUAGES.map(({ words }) => [0, 1, 12345].map(words).join("; ").replace(/\s/g, " ")),
    [
      "0 words; 1 word; 12,345 words",
      "0 Wörter; 1 Wort; 12.345 Wörter",
      "0 palabras; 1 palabra; 12.345 palabras",
      "0 mot; 1 mot; 12 345 mots",
    ],
  );
});

test("every translation has every entry, and uses all that it is given", () => {
  const entries = (value, path = "") =>
    typeof value === "object"
      ? Object.entries(value).flatMap(([name, part]) => entries(part, `${path}.${name}`))
      : [[path, value]];
  const [english, ...others] = LANGUAGES.map((text) => new Map(entries(text)));
  const numbersIn = (path, entry) => {
    const text = typeof entry === "string" ? "" : entry(...(path === ".hints.takeBack" ? [[7]] : [7, 8, 9]));
    return (text.match(/[789]/g) ?? []).sort();
  };
  for (const other of others) {
    assert.deepEqual([...other.keys()], [...english.keys()]);
    for (const [path, entry] of other)
      assert.deepEqual(numbersIn(path, entry), numbersIn(path, english.get(path)), path);
  }
});
