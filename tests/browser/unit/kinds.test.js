// What each kind of game asks of the engine, and makes of its replies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ApiError } from "../../../src/page/player/errors.js";
import { rule, withoutRefused } from "../../../src/page/player/referee.js";
import { BOX, checked, gameOf, gridOf } from "./games.js";

const BOX_TILES = "a b c d e f g h i j k l";
const grid = (goal, more) => gridOf(2, 3, { goal: `GOAL_${goal}`, ...more });
const judged = (...results) => ({ results, goalMet: false, positions: [] });
const solved = (...solutions) => ({
  solutions: solutions.map((words) => ({ words: words.map((word) => ({ word, cells: [], spellings: [] })) })),
  summary: {},
});

async function rulingsOf(board, letters, results, options) {
  const game = gameOf(board, letters, {
    ...options,
    replies: { checkRound: () => ({ players: [judged(...results)] }) },
  });
  return (await rule(game, results)).verdicts.map(({ word, remark }) => `${word} ${remark}`.trim());
}

test("a board's goal, and whether it comes with words, decide its kind", () => {
  const straight = { grid: { straight: true } };
  const kinds = [
    [grid("UNSPECIFIED"), ["cat"], "free"],
    [grid("UNSPECIFIED", straight), [], "free"],
    [grid("UNSPECIFIED", straight), ["cat"], "wordSearch"],
    [grid("ALL_WORDS", straight), ["cat"], "wordSearch"],
    [grid("ALL_WORDS", straight), [], "allWords"],
    [grid("ALL_WORDS"), ["cat"], "allWords"],
    [grid("CHAIN"), [], "chain"],
    [grid("COVER"), [], "cover"],
    [grid("CLEAR"), [], "clear"],
  ];
  for (const [board, key, name] of kinds) assert.equal(gameOf(board, "c a t d o g", { key }).kind.name, name);
});

test("a theme's words are the dictionary and all others bonus words, but a chain takes any", () => {
  const judging = (goal) => gameOf(grid(goal), "c a t d o g", { key: ["cat"] }).kind.judging;
  assert.deepEqual(judging("COVER"), {
    dictionary: { name: "list", words: ["cat"], onlyWords: true },
    bonusDictionary: { name: "list" },
  });
  assert.deepEqual(judging("CHAIN"), {
    dictionary: { name: "list", words: ["cat"] },
    bonusDictionary: undefined,
  });
});

test("a maker's phrase may be typed as it is written", () => {
  const { kind } = gameOf(grid("COVER"), "c a t d o g", {
    key: [{ word: "catdog", spellings: ["Cat dog"] }],
  });
  const read = (typed) => kind.read(typed, []).map(({ word }) => word);
  assert.deepEqual([read(" cat DOG"), read("dog cat")], [["catdog"], ["dog", "cat"]]);
});

test("a word is shown as its maker, its player or its dictionary writes it", async () => {
  const spellings = ["cote", "côte"];
  const results = [
    checked("ete", "VALID", { spellings: ["été"] }),
    checked("ete", "REPEATED"),
    checked("Côte", "VALID", { key: "cote", spellings }),
    checked("zoe"),
  ];
  const key = [{ word: "zoe", spellings: ["Zoë"] }];
  assert.deepEqual(await rulingsOf(BOX, BOX_TILES, results, { key }), [
    "été",
    "été Already played",
    "Côte",
    "Zoë",
  ]);
});

test("on a box, two letters of one side are named", async () => {
  const results = ["dab", "all", "abz"].map((word) => checked(word, "NOT_ON_BOARD"));
  assert.deepEqual(await rulingsOf(BOX, BOX_TILES, results), [
    "dab A and B are on the same side",
    "all L and L are on the same side",
    "abz Not on the board",
  ]);
});

test("a refused word makes way, unless it follows one that has no answer yet", () => {
  const states = ["valid", "refused", "waiting", "refused"].map((state) => ({ state }));
  assert.deepEqual(withoutRefused([..."abcde"], states), [..."acde"]);
});

test("blanks show each word's length until it is found", async () => {
  const { kind } = gameOf(grid("CLEAR"), "c a t d o g", {
    key: ["cat", { word: "dog", spellings: ["Dog"] }],
  });
  assert.deepEqual(await kind.targets([checked("dog")]), [{ blanks: 3 }, { text: "Dog", isFound: true }]);
});

test("a hint goes back to where a solution is known to go on", async () => {
  const findSolutions = ({ played = [] }) => {
    if (played.length === 3)
      throw new ApiError({ status: "RESOURCE_EXHAUSTED", message: "", reason: "WORK_LIMIT" });
    return played.length === 2 ? solved() : solved(["adg", "gjb"]);
  };
  const { kind } = gameOf(BOX, BOX_TILES, { replies: { findSolutions } });
  const valid = ["adg", "gad", "dag"].map((word) => checked(word));
  assert.deepEqual(await kind.hint(valid), { takeBack: valid.slice(1) });
  assert.equal((await kind.hint(valid.slice(0, 1))).next.word, "gjb");
});
