// Chains, covers and word searches: played, listed, made, shared and printed.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { call, startServer } from "./server.js";

const FILES = {
  "dicts/links.txt": "adg\ngjb\nbehkcfil\nlad\ngad\n",
  "dicts/pets.txt": "cat\ndog\ncot\ndag\nbat\n",
  "boards/every.yaml": "grid: {rows: 2, columns: 3}\ngoal: all_words\n",
  "boards/six.yaml": "grid: {rows: 2, columns: 3}\ngoal: cover\n",
};
const BOX = { board: "box", dictionary: "links", tiles: "a b c d e f g h i j k l" };
const SIX = { board: "six", dictionary: "pets", tiles: "c a t d o g" };
const PERMISSIONS = { permissions: ["clipboard-read", "clipboard-write"] };

const open = async (t, link) => ui.openGame(t, await startServer(t, { files: FILES }), link);

/** Makes a puzzle, and opens its link in another browser. Also gives each word's cells. */
async function makeAndShare(t, board, cellCount, fields) {
  const server = await startServer(t);
  const maker = await ui.openGame(
    t,
    server,
    { board, dictionary: "english-common", tiles: Array(cellCount).fill("x").join(" "), view: "make" },
    PERMISSIONS,
  );
  for (const [name, text] of Object.entries({ seed: "1", ...fields }))
    await maker.fill(`[name=${name}]`, text);
  let solution;
  await maker.route("**/v1/generate-board", async (route) => {
    const response = await route.fetch();
    ({ solution } = JSON.parse(await response.text()));
    await route.fulfill({ response });
  });
  await ui.press(maker, "Make a board");
  await ui.press(maker, "Share it");
  await ui.expectText(maker, "#toast", "Link copied");
  const link = await maker.evaluate(() => navigator.clipboard.readText());

  const player = await ui.newPage(t, server);
  await player.goto(link);
  await ui.opened(player);
  return { maker, player, link, solution };
}

test("a chain has progress, hints and a win", async (t) => {
  const page = await open(t, BOX);
  await ui.expectText(page, ".score", "0 of 12 tiles");
  await ui.typeWords(page, "dab");
  await ui.expectRulings(page, ["dab A and B are on the same side"]);
  await ui.typeWords(page, "adg", "behkcfil");
  await ui.expectRulings(page, ["adg", "behkcfil Must start where the last word ended"]);
  await ui.expectText(page, ".score", "3 of 12 tiles");
  await ui.expectText(page, "#tally", "1 word, next from G");
  await ui.expectCells(page, "next", [6]);

  await ui.expectHint(page, "A word of 3 letters starts on the blue tile.", [6]);
  await ui.expectHint(page, "The word is “gjb”.", [1, 6, 9]);
  await ui.clickCells(page, 6, 9, 1, 1);
  await ui.expectRulings(page, ["adg", "gjb"]);
  await ui.typeWords(page, "behkcfil");
  await ui.expectText(page, "#result-summary", "Solved in 3 words, with 2 hints!");
  await ui.reload(page);
  await ui.expectText(page, ".score", "12 of 12 tiles");
});

test("a hint says when a word leads nowhere, and giving up shows a solution", async (t) => {
  const page = await open(t, BOX);
  await ui.typeWords(page, "gad");
  await ui.expectText(page, ".score", "3 of 12 tiles");
  await ui.expectHint(page, "Take back “gad”.", []);
  await ui.press(page, "Give up");
  await ui.expectTexts(page, "#missed .word", ["adg", "gjb", "behkcfil"]);
});

test("a cover has progress, hints and a win", async (t) => {
  const page = await open(t, SIX);
  await ui.typeWords(page, "cot");
  await ui.expectCells(page, "used", [0, 2, 4]);
  await ui.expectHint(page, "Take back “cot”.", []);
  await ui.press(page, "Remove cot");
  await ui.typeWords(page, "cat", "cot");
  await ui.expectRulings(page, ["cat", "cot Overlaps another word"]);
  await ui.expectText(page, ".score", "3 of 6 tiles");
  await ui.expectHint(page, /^A word of 3 letters/, [3]);
  await ui.dragOver(page, 3, 5);
  await ui.expectText(page, "#result-summary", "Solved in 2 words, with 2 hints!");
});

test("a hinted word that is typed lies where the cover can still be finished", async (t) => {
  const link = { board: "six", dictionary: "pets", tiles: "c a t b a t" };
  for (const key of [ui.keyOf("bat", "cat"), ""]) {
    const page = await open(t, { ...link, key });
    await ui.expectHint(page, /^A word of 3 letters/, [3]);
    await ui.expectHint(page, "The word is “bat”.", [3, 4, 5]);
    await ui.reload(page);
    await ui.typeWords(page, "bat");
    await ui.expectCells(page, "used", [3, 4, 5]);
    await ui.expectHint(page, /^A word of 3 letters/, [0]);
  }
});

test("a board whose goal is every word counts them, and is won by the last", async (t) => {
  const page = await open(t, { board: "every", dictionary: "pets", tiles: "c a t x o x" });
  await ui.typeWords(page, "cat");
  await ui.expectText(page, ".score", "1 of 2 words");
  await ui.expectHint(page, /^A word of 3 letters/, [0]);
  await ui.typeWords(page, "cot");
  await ui.expectText(page, "#result-summary", "Solved in 2 words, with 1 hint!");
});

test("Explore lists a board's solutions, and lays each on the board", async (t) => {
  const page = await open(t, { ...BOX, view: "solutions" });
  await ui.expectTexts(page, "#solution-list .word", ["adg", "gjb", "behkcfil", "gjb", "behkcfil", "lad"]);
  assert.equal(await page.locator(".laid > g").count(), 3);
  await page.fill("#solutions-include", "lad");
  await ui.expectTexts(page, "#solution-list .word", ["gjb", "behkcfil", "lad"]);
  await page.fill("#solutions-most", "2");
  await ui.expectText(page, "#solution-count", "No solution");
  await page.selectOption("#board-picker", "classic");
  await page.locator("#solutions-tab").waitFor({ state: "hidden" });
  await page.locator("#filter").waitFor();
});

test("a word search is made from a person's words, shared, printed and won", async (t) => {
  const words = ["comet", "Milky Way", "nebula", "zorblax"];
  const { maker, player, solution } = await makeAndShare(t, "word-search", 144, {
    includeWords: words.join(", "),
    title: "Space",
    size: "9 x 11",
    message: "look up",
  });
  const printed = await ui.printed(maker, "The puzzle");
  assert.match(printed, /^Space\n.*straight line.*comet\s+Milky Way\s+nebula\s+zorblax\s*$/s);
  assert.doesNotMatch(printed, /Roll|Seed|Rules|Hint/);

  await ui.expectTexts(player, "#targets li", words);
  const [first, second, ...rest] = words.map(
    (word) => solution.find((found) => (found.spellings[0] ?? found.word) === word).cells,
  );
  const spare = ui
    .linkOf(player)
    .tiles.split(" ")
    .filter((_, cell) => !solution.some(({ cells }) => cells.includes(cell)));
  assert.match(spare.join(""), /^lookup/);
  assert.equal(await player.locator(".faces .cell").count(), 99);
  await ui.expectHint(player, /^A word of 5 letters/, [first[0]]);
  await ui.clickCells(player, first[0], first.at(-1), first.at(-1));
  await ui.expectText(player, ".score", "1 of 4 words");
  await ui.dragOver(player, second.at(-1), second[0]);
  await ui.expectTexts(player, "#targets s", ["comet", "Milky Way"]);
  for (const cells of rest) await ui.dragOver(player, cells[0], cells.at(-1));
  await ui.expectText(player, "#result-summary", "Solved in 4 words, with 1 hint!");
});

test("a rolled word search has words to find, which a hint leaves legible on a small phone", async (t) => {
  const server = await startServer(t);
  const page = await ui.openGame(
    t,
    server,
    { board: "word-search", dictionary: "english-common" },
    ui.phone(375, 553),
  );
  await ui.expectText(page, ".score", "0 of 10 words");
  await ui.press(page, "Hint");
  await ui.expectText(page, "#hint-text", /^A word of/);
  for (const part of ["#hint-text", "#targets li:first-child", "#targets li:last-child", "#table", "#hint"])
    assert.ok(await ui.isInSight(page, part), part);
  assert.equal(await page.isEditable("#word"), false);
  const [words, tiles] = [
    await page.locator("#targets li").allTextContents(),
    ui.linkOf(page).tiles.split(" "),
  ];
  const { results } = await call(server, "check-words", { board: { name: "word-search" }, tiles, words });
  for (const { cells } of results) await ui.dragOver(page, cells[0], cells.at(-1));
  await ui.expectText(page, "#result-summary", "Solved in 10 words, with 1 hint!");
});

test("a cover is made from a theme, which its link does not show", async (t) => {
  const theme = "vegetables carrot radish spinach turnip celery parsnip";
  const { maker, player, link, solution } = await makeAndShare(t, "strands", 48, {
    includeWords: theme,
    spanningWord: "vegetables",
  });
  await ui.expectText(maker, "#make-letters", "48 of 48 letters");
  await ui.openTab(maker, "Solutions");
  await ui.expectTexts(maker, "#solution-list .word", theme.split(" ").sort());
  assert.doesNotMatch(link + (await player.innerText("body")), /carrot/);

  await ui.typeWords(player, "table", "carrot");
  await ui.expectRulings(player, ["table Bonus", "carrot"]);
  await ui.expectText(player, ".score", "1 of 7 words");
  await ui.expectCells(
    player,
    "used",
    solution.find(({ word }) => word === "carrot").cells.toSorted((a, b) => a - b),
  );
  await ui.typeWords(player, ...theme.split(" ").filter((word) => word !== "carrot"));
  await ui.expectText(
    player,
    "#result-summary",
    "Solved in 7 words, with no hints! You also found 1 bonus word.",
  );
});

test("a chain is made from a person's words", async (t) => {
  const { player } = await makeAndShare(t, "box", 12, { includeWords: "birthday, yolks" });
  await player.setViewportSize(ui.PHONE.viewport);
  assert.match(
    await ui.printed(player, "The answers"),
    /^Answers: Make a chain\n.*1\s+birthday\s+2\s+yolks\s*$/s,
  );
  await ui.typeWords(player, "birthday", "yolks");
  await ui.expectText(player, "#result-summary", "Solved in 2 words, with no hints!");
});
