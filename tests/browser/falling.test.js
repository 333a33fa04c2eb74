// A board to clear, whose tiles fall.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

/**
 *     e l k e      0  1  2  3
 *     m i l k      4  5  6  7
 *     t n a h      8  9 10 11
 */
const MILK = {
  board: "falling:3x4",
  dictionary: "english-common",
  tiles: "e l k e m i l k t n a h",
  key: ui.keyOf("milk", "elkehant"),
};

/** The rows as they are drawn, from the highest that has a tile. */
async function rowsOf(page) {
  const tiles = await page.$$eval(".labels .letter", (letters) =>
    letters.map((letter) => ({
      text: letter.textContent.toLowerCase(),
      x: letter.getCTM().e,
      y: letter.getCTM().f,
    })),
  );
  tiles.sort((a, b) => a.y - b.y || a.x - b.x);
  return tiles.map(({ text, y }, at) => (at && y > tiles[at - 1].y ? `/${text}` : text)).join("");
}

const expectRows = (page, rows) => ui.eventually(() => rowsOf(page), rows);
const blanksOf = (page) =>
  page.$$eval("#targets li", (items) =>
    items.map((item) => item.textContent || item.firstChild.children.length),
  );

test("tiles fall, a dead end is taken back, and hints clear the board", async (t) => {
  const page = await ui.openGame(t, await startServer(t), MILK, ui.PHONE);
  await ui.eventually(() => blanksOf(page), [4, 8]);
  await ui.typeWords(page, "tin");
  await ui.expectRulings(page, ["tin Bonus"]);
  await expectRows(page, "elke/milk/tnah");

  await ui.dragOver(page, 4, 5, 1, 2);
  await expectRows(page, "e/elk/tnah");
  await ui.eventually(() => blanksOf(page), ["milk", 8]);
  await ui.expectHint(page, "Take back “milk”.", []);
  await ui.press(page, "Take back");
  await expectRows(page, "elke/milk/tnah");

  await ui.expectHint(page, /^A word of 4 letters/, [4]);
  await ui.expectHint(page, "The word is “milk”.", [4, 5, 6, 7]);
  await ui.typeWords(page, "milk");
  await expectRows(page, "elke/tnah");
  await ui.reload(page);
  await expectRows(page, "elke/tnah");
  await page.fill("#word", "elkeh");
  await ui.expectCells(page, "chosen", [0, 1, 2, 3, 11]);
  await ui.dragOver(page, 0, 3, 11, 8);
  await ui.expectText(
    page,
    "#result-summary",
    "Solved in 2 words, with 3 hints! You also found 1 bonus word.",
  );
  await expectRows(page, "");
});

test("typed tiles settle, and giving up shows each word where it is played", async (t) => {
  const server = await startServer(t, { files: { "dicts/zoo.txt": "elephant\nmilk\n" } });
  const link = { board: "falling:4x4", dictionary: "zoo", tiles: "e l e p . . . . m i l k t n a h" };
  const page = await ui.openGame(t, server, link);
  await expectRows(page, "elep/milk/tnah");
  await ui.eventually(() => blanksOf(page), [4, 8]);
  await ui.press(page, "Give up");
  await ui.expectTexts(page, "#missed .word", ["milk", "elephant"]);
  await page.hover("#missed >> text=elephant");
  await expectRows(page, "elep/tnah");
  assert.match(await ui.printed(page, "The answers"), /1\s+milk\s+2\s+elephant\s*$/);
});

test("a rolled board is cleared by its hints", async (t) => {
  const page = await ui.openGame(t, await startServer(t), { board: "falling:4x4" });
  await page.locator(".blanks").first().waitFor();
  const { length } = await blanksOf(page);
  for (let found = 1; found <= length; found++) {
    for (const hint of [/^A word of/, /^The word is/]) {
      await ui.press(page, "Hint");
      await ui.expectText(page, "#hint-text", hint);
    }
    await ui.typeWords(page, (await page.textContent("#hint-text")).match(/“(.*)”/)[1]);
    await ui.expectText(page, "#score", String(found));
  }
  await ui.expectText(page, "#result-summary", /^Solved/);
});
