import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

const explore = async (t, view, link = ui.SQUARE) =>
  ui.openGame(t, await startServer(t, { files: ui.TINY }), { ...link, view });

test("every word, sorted and filtered, with its path", async (t) => {
  const page = await explore(t, "play");
  const expectWords = (words) => ui.expectTexts(page, "#all-words .word", words.split(" "));
  await ui.openTab(page, "Explore");
  await expectWords("priest tries pets root ten");
  await page.selectOption("#order", "A to Z");
  await expectWords("pets priest root ten tries");
  await page.hover("#all-words >> text=root");
  await ui.eventually(() => ui.cellsThatAre(page, "chosen"), [2, 3, 6, 7]);
  await page.fill("#filter", "RIE");
  await expectWords("priest tries");
  await ui.press(page, "1 word of 5 letters");
  await expectWords("tries");
  await ui.expectText(page, "#word-count", "1 of 5 words");
});

test("a long list comes a page at a time", async (t) => {
  const page = await explore(t, "words", { tiles: "p e r s l a t g s i n e t e r s" });
  const shown = () => page.locator("#all-words .word").count();
  await ui.eventually(shown, 500);
  await page.click("#all-words .more");
  await ui.eventually(shown, 1000);
});

test("the heat map counts the words at each cell", async (t) => {
  const page = await explore(t, "words", { board: "2x3", dictionary: "tiny", tiles: "t e n s p x" });
  await ui.expectTexts(page, ".labels .heat", ["2", "2", "1", "1", "1", "0"]);
  const colour = (cell) =>
    page
      .locator(".faces .top")
      .nth(cell)
      .evaluate((top) => getComputedStyle(top).fill);
  assert.equal(new Set(await Promise.all([0, 1, 2, 5].map(colour))).size, 3);
  await page.selectOption("#heat", "Starting");
  await ui.expectTexts(page, ".labels .heat", ["1", "0", "0", "0", "1", "0"]);
  await ui.openTab(page, "Play");
  await ui.expectTexts(page, ".labels .heat", []);
});

test("the dice spell a word, or say why not", async (t) => {
  const page = await explore(t, "dice");
  await ui.eventually(() => page.locator("#dice-set li").count(), 16);
  await page.fill("#dice-word", "quiz");
  await ui.expectTexts(page, "#dice-spelled .die", ["Qu", "I", "Z"]);
  assert.deepEqual((await page.locator("#dice-set mark").allTextContents()).sort(), ["I", "Qu", "Z"]);
  assert.equal((await ui.cellsThatAre(page, "chosen")).length, 3);
  await page.fill("#dice-word", "fork");
  await ui.expectText(page, "#dice-verdict", "No: f and k are both only on die 3.");
  assert.equal(await ui.letters(page), ui.SQUARE.tiles.toUpperCase());
  await page.fill("#dice-word", "zzz");
  await ui.expectText(page, "#dice-verdict", /z is needed 3 times/);
});

test("the dice are those that the dictionary rolls", async (t) => {
  const files = { "dicts/russian.txt": "кошка\nокно\nшапка\n", "dicts/russian.yaml": "language: ru\n" };
  const page = await ui.openGame(t, await startServer(t, { files }), { dictionary: "russian", view: "dice" });
  await page.fill("#dice-word", "кошка");
  await ui.expectTexts(page, "#dice-spelled .die", [..."КОШКА"]);
  assert.deepEqual((await page.locator("#dice-set mark").allTextContents()).sort(), [..."АККОШ"]);
});

test("the best moves are drawn with their swaps marked", async (t) => {
  const server = await startServer(t, { files: { "dicts/spells.txt": "wizard\nwit\n" } });
  const tiles = `w i k:3l a:2w r ${[..."ttttdeeeeennnnnooooo"].join(" ")}`;
  const page = await ui.openGame(t, server, {
    board: "spellcast",
    dictionary: "spells",
    tiles,
    view: "moves",
  });
  await ui.expectText(page, "#move-list .pointed", "wizardK→Z82");
  await ui.expectCells(page, "chosen", [0, 1, 2, 3, 4, 9]);
  await ui.expectCells(page, "swapped", [2]);
  assert.match(await ui.letters(page), /^W I Z A R/);
  await page.selectOption("#moves-swaps", "None");
  await ui.expectTexts(page, "#move-list button", ["wit8"]);
  await ui.expectCells(page, "swapped", []);
  assert.match(await ui.letters(page), /^W I K A R/);
});
