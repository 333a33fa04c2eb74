// Letters are read by the server's rules, and drawn by the language's.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

async function open(t, settings, words, tiles) {
  const server = await startServer(t, {
    files: { "dicts/own.txt": words.join("\n"), "dicts/own.yaml": settings },
  });
  return ui.openGame(t, server, { board: "2x3", dictionary: "own", tiles });
}

test("with folded accents, a word lights up, scores and is not missed", async (t) => {
  const page = await open(t, "fold_accents: true\n", ["été", "cœur"], "c e u o t r");
  await page.fill("#word", "cœur");
  await ui.expectCells(page, "chosen", [0, 1, 2, 3, 5]);
  await ui.press(page, "Finish round");
  await ui.expectRulings(page, ["cœur +2"]);
  await ui.expectText(page, "#result-summary", /^You found 1 of 1 word\./);
  await ui.expectTexts(page, "#missed .word", []);

  await ui.typeLetters(page, "ete xxx");
  await page.fill("#word", "été");
  await ui.expectText(page, "#caption-remark", "2 paths");
});

test("a French dictionary makes a French game, whose hints and words have their accents", async (t) => {
  const files = { "dicts/mots.txt": "été\ncafé\n", "dicts/mots.yaml": "language: fr\n" };
  const server = await startServer(t, {
    files: { ...files, "boards/row.yaml": "grid: {rows: 1, columns: 7}\ngoal: cover\n" },
  });
  const page = await ui.openGame(t, server, { board: "row", dictionary: "mots", tiles: "e t e c a f e" });
  await ui.dragOver(page, 0, 2);
  await ui.expectRulings(page, ["été"]);
  await ui.expectText(page, ".score", "3 sur 7 tuiles");
  assert.equal(await page.getAttribute("#play", "lang"), "fr");
  for (const hint of [/^Un mot de 4 lettres/, /^Le mot est «.café.»/]) {
    await ui.press(page, "Indice");
    await ui.expectText(page, "#hint-text", hint);
  }
});

test("a dictionary that folds accents keeps the round and the tiles", async (t) => {
  const files = {
    "dicts/plain.txt": "thé\n",
    "dicts/own.txt": "été\nthé\n",
    "dicts/own.yaml": "fold_accents: true\n",
  };
  const link = { board: "2x2", dictionary: "plain", tiles: "é t h é" };
  const page = await ui.openGame(t, await startServer(t, { files }), link);
  await ui.typeWords(page, "été", "thé");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["été Not in the dictionary", "thé +1"]);
  await page.selectOption("#dictionary-picker", "own");
  await ui.expectRulings(page, ["été +1", "thé +1"]);
  await ui.expectLetters(page, link.tiles);
  assert.equal(ui.linkOf(page).tiles, link.tiles);
});

test("the values on the tiles are those that score, in any language and on any tile", async (t) => {
  const files = { "dicts/mots.txt": "chez\nque\nete\nthe\nces\n", "dicts/mots.yaml": "language: fr\n" };
  const link = { board: "multipliers", dictionary: "mots", tiles: "c h e z qu ? a|z re- . . . . . . . ." };
  const page = await ui.openGame(t, await startServer(t, { files }), link);
  const values = () => page.locator(".labels .value").allTextContents();
  const shown = (await values()).slice(0, 4).reduce((sum, value) => sum + Number(value), 0);
  await ui.dragOver(page, 0, 3);
  await page.click("#validate");
  await ui.expectRulings(page, [`chez +${shown}`]);
  assert.notEqual(shown, 19);

  await page.selectOption("#dictionary-picker", "english");
  await ui.eventually(values, ["4", "4", "1", "10", "12", "0", "1/10", "2"]);
});

test("Turkish has its own capitals, typed and drawn", async (t) => {
  const page = await open(t, "language: tr\n", ["kır", "kir"], "a a a a a a");
  await ui.typeLetters(page, "KIR AİA");
  assert.equal(await ui.letters(page), "K I R A İ A");
  assert.equal(ui.linkOf(page).tiles, "k ı r a i a");
  await page.fill("#word", "kir");
  await ui.expectCells(page, "chosen", [0, 2, 4]);
  assert.equal(await page.innerText("#caption-word"), "KİR");
  await ui.typeWords(page, "KIR", "KİR", "kir");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["KIR +1", "KİR +1", "kir Already played"]);
});

test("in Hebrew a row starts on the right, and a word is listed as it is written", async (t) => {
  const page = await open(t, "language: he\n", ["שלום", "שמש"], "ש ל ו ש ש מ");
  const [first, second] = await Promise.all([0, 1].map((cell) => ui.centreOf(page, cell)));
  assert.ok(first.x > second.x);
  await ui.dragOver(page, 0, 2, 5);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["שלום +1"]);
  await ui.openTab(page, "Explore");
  await ui.expectTexts(page, "#all-words .word:dir(rtl)", ["שלום"]);
});
