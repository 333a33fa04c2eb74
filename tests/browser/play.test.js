import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

const ROW = { ...ui.TINY, "boards/row.yaml": "grid: {rows: 1, columns: 5}\nscoring: multipliers\n" };
const IN_ROW = { board: "row", dictionary: "tiny" };

test("a whole round on a square board", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const page = await ui.openGame(t, server, {});
  await page.selectOption("#dictionary-picker", "tiny");
  await ui.expectText(page, "#dictionary-note", "tiny: 6 words");
  await ui.typeLetters(page, "lnto epro stie nesi");
  await ui.expectText(page, "#totals", "5 words · 8 points");

  await ui.typeWords(page, "Tries", "tries", "to", "zebra", "rit");
  await ui.dragOver(page, 6, 7, 11, 7, 3, 2);
  await ui.clickCells(page, 9, 4, 1, 1);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, [
    "Tries +2",
    "tries Already played",
    "to Too short",
    "zebra Not on the board",
    "rit Not in the dictionary",
    "root +1",
    "ten +1",
  ]);

  await ui.press(page, "Remove ten");
  await ui.press(page, "Finish round");
  await ui.expectText(page, "#result-summary", "You found 2 of 5 words. The board holds 8 points.");
  await ui.expectText(page, "#score", "3");
  await ui.expectTexts(page, "#missed .word", ["priest", "pets", "ten"]);
  await page.hover("#missed >> text=pets");
  await ui.eventually(() => ui.cellsThatAre(page, "chosen"), [4, 5, 8, 9]);

  const finished = await ui.letters(page);
  await ui.press(page, "Play again");
  await ui.expectRulings(page, []);
  assert.notEqual(await ui.letters(page), finished);
});

test("a whole round on a hexagon, by touch on a phone", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const page = await ui.openGame(t, server, { dictionary: "tiny" }, ui.PHONE);
  await page.selectOption("#board-picker", "hexagon");
  await ui.eventually(() => page.locator(".faces .cell").count(), 19);
  await ui.typeLetters(page, "ten xxxx rootx xxxx pet");
  await ui.expectText(page, "#totals", "2 words · 2 points");
  const [first, second, below] = await Promise.all([0, 1, 4].map((cell) => ui.centreOf(page, cell)));
  assert.ok(Math.abs(below.x - (first.x + second.x) / 2) < 1 && below.y > first.y, "rows interlock");

  await ui.dragOver(page, 7, 8, 9, 10);
  await ui.tapCells(page, 16, 17, 18);
  await page.tap("#word-form button");
  await page.tap("#finish");
  await ui.expectRulings(page, ["root +1", "pet Not in the dictionary"]);
  await ui.expectTexts(page, "#missed .word", ["ten"]);
  assert.equal(await page.evaluate(() => document.documentElement.scrollWidth), ui.PHONE.viewport.width);
});

test("a whole round by keyboard alone", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), ui.SQUARE);
  const keys = async (names) => {
    for (const name of names.split(" ")) await page.keyboard.press(name);
  };
  const tabTo = async (selector, key) => {
    for (let stops = 0; !(await page.locator(`${selector}:focus`).count()); stops++) {
      assert.ok(stops < 20, `${selector} is not a tab stop`);
      await page.keyboard.press(key);
    }
  };
  await page.keyboard.type("pets\n");
  await tabTo(".faces .cell", "Shift+Tab");
  await keys("ArrowRight ArrowRight ArrowDown Space ArrowRight Space ArrowUp Space ArrowLeft Space Enter");
  await tabTo("#finish", "Tab");
  await keys("Enter");
  await ui.expectRulings(page, ["pets +1", "root +1"]);
  await ui.expectText(page, "#announcement", "root: +1");
  assert.equal(await page.getAttribute('[data-cell="6"]', "aria-label"), "R, row 2, column 3");
  await ui.expectTexts(page, "#missed .word", ["priest", "tries", "ten"]);
  await tabTo("#missed button", "Tab");
  await keys("ArrowRight");
  await ui.expectText(page, "#caption-word", "tries");
});

test("every path of a word lights up as it is typed", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), ui.SQUARE);
  for (const [letter, remark, lit] of [
    ["t", "2 paths", [2, 9]],
    ["e", "2 paths", [4, 9, 13]],
    ["n", "2 paths", [1, 4, 9, 12, 13]],
    ["z", "no path", [1, 4, 9, 12, 13]],
  ]) {
    await page.keyboard.type(letter);
    await ui.eventually(() => ui.cellsThatAre(page, "lit"), lit);
    await ui.expectText(page, "#caption-remark", remark);
  }
  await page.keyboard.press("Escape");
  await ui.eventually(() => ui.cellsThatAre(page, "lit"), []);
});

test("a word lights up before it reaches a required cell, and tiles can be used again", async (t) => {
  const link = { board: "bee", dictionary: "tiny", tiles: "t r o a b c d" };
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), link);
  await ui.clickCells(page, 1, 2, 2);
  await ui.expectText(page, "#caption-remark", "still needs ★");
  await ui.clickCells(page, 0);
  await ui.expectText(page, "#caption-remark", "1 path");
  assert.equal(await page.inputValue("#word"), "root");
});

test("a traced wildcard asks for its letter, and the word keeps its cells", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ROW }), {
    ...IN_ROW,
    tiles: "n ? t e n:3w",
  });
  await ui.dragOver(page, 2, 0);
  await page.keyboard.type("e");
  await ui.reload(page);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ten +2"]);
});

test("the timer starts with the first letter, and ends the round", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const page = await ui.newPage(t, server);
  await page.clock.install();
  await page.goto(`${server.url}#${new URLSearchParams(ui.SQUARE)}`);
  await ui.expectText(page, "#totals", /5 words/);
  await page.selectOption("#timer", "3 minutes");
  await page.clock.fastForward("10:00");
  await ui.expectText(page, "#clock", "3:00");
  await ui.typeWords(page, "priest");
  await page.clock.fastForward("01:00");
  await ui.expectText(page, "#clock", /^(2:00|1:\d\d)$/);
  await page.clock.fastForward("02:00");
  await ui.expectText(page, "#missed-title", "4 words missed");
  await ui.expectText(page, "#score", "3");
  assert.ok(await page.isHidden("#word"));
});

test("letters that do not fit show the server's reason, and leave the game alone", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), ui.SQUARE);
  await ui.typeLetters(page, "abc");
  await ui.expectText(page, "#letters-error", /3 tiles.*16 cells/);
  assert.equal(await ui.letters(page), ui.SQUARE.tiles.toUpperCase());
});

test("removing a word rules again on the words after it", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), ui.SQUARE);
  await ui.typeWords(page, "Tries", "tries");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["Tries +2", "tries Already played"]);
  await ui.press(page, "Remove Tries");
  await ui.expectRulings(page, ["tries +2"]);
  await ui.expectText(page, "#score", "2");
});

test("the path that was traced is the one that scores, until a better one is", async (t) => {
  const page = await ui.openGame(t, await startServer(t, { files: ROW }), {
    ...IN_ROW,
    tiles: "n e t e n:3w",
  });
  await ui.dragOver(page, 2, 0);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ten +3"]);
  await ui.dragOver(page, 2, 4);
  await ui.dragOver(page, 2, 0);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ten Already played", "ten +9", "ten Already played"]);
  await ui.expectText(page, "#score", "9");
});

test("the rules say how tiles join and what words score", async (t) => {
  const page = await ui.openGame(t, await startServer(t), {});
  await ui.press(page, "Rules");
  await ui.expectTexts(page, "#scoring-table td", ["3–4", "5", "6", "7", "8+", "1", "2", "3", "5", "11"]);
  await ui.expectText(page, "#rules-list", /must touch.*only once/);
  await ui.press(page, "Close");
  await page.selectOption("#board-picker", "bee");
  await ui.expectTexts(page, "#scoring-table td", ["4", "5", "1", "5"]);
  await ui.expectText(page, "#scoring-notes", /further letter adds 1 point.*every tile gets 7 more/);
});

test("a phone shows the rule about the required cell, and a word without it is told so", async (t) => {
  const link = { board: "bee", dictionary: "tiny", tiles: "a r o t b c d" };
  const page = await ui.openGame(t, await startServer(t, { files: ui.TINY }), link, ui.phone(390, 720));
  await ui.expectText(page, "#totals", /words/);
  await ui.expectText(page, "#rules li", "Use the ★");
  assert.ok(await ui.isInSight(page, "#rules li"));
  await ui.typeWords(page, "root", "zebra", "r2d2");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["root Needs the ★", "zebra Not on the board", "r2d2 Not on the board"]);
});

test("bonus words are shown apart, and score nothing", async (t) => {
  const files = { ...ui.TINY, "dicts/rare.txt": "pets\nsprite\nrite\n" };
  const page = await ui.openGame(t, await startServer(t, { files }), { ...ui.SQUARE, view: "words" });
  await page.selectOption("#bonus-picker", "rare");
  await ui.expectText(page, "#bonus-count", "2 bonus words");
  await ui.expectText(page, "#totals", "5 words · 8 points");
  await ui.expectTexts(page, "#bonus-words .word", ["sprite", "rite"]);
  await ui.expectText(page, "#word-count", "5 words");

  await ui.openTab(page, "Play");
  await ui.reload(page);
  await ui.typeWords(page, "pets", "sprite", "sprite");
  await ui.press(page, "Finish round");
  await ui.expectRulings(page, ["pets +1", "sprite Bonus", "sprite Already played"]);
  await ui.expectText(page, "#result-summary", /^You found 1 of 5 words.* You also found 1 bonus word.$/);
  await ui.expectText(page, "#score", "1");
  await ui.expectTexts(page, "#missed-bonus .word", ["rite"]);
});
