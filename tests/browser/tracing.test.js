// Dragging and tapping, on boards where a drag crosses tiles that it does not mean.

import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

/** Opens a game, once the page has the words that settle a doubtful drag. */
async function open(t, link, options) {
  const server = await startServer(t, { files: { ...ui.TINY, "dicts/lots.txt": "lots\nloots\n" } });
  const page = await ui.openGame(t, server, { dictionary: "tiny", ...link }, options);
  await ui.settled(page);
  return page;
}

const expectWords = (page, words) => ui.expectTexts(page, "#entries .word", words.toReversed());

test("on a cube, a drag between layers skips the tiles on the way", async (t) => {
  const page = await open(t, { board: "cube", tiles: [..."pxxxxxxxxexxxxxxxxtsxxxxxxx"].join(" ") });
  await ui.dragOver(page, 0, 9, 18, 19);
  await expectWords(page, ["pets"]);
});

test("on a torus, a drag along a row is a step over the edge or the whole row", async (t) => {
  const page = await open(t, { board: "torus", tiles: [...("pets" + "exxt" + "nxxx" + "abcd")].join(" ") });
  await ui.dragOver(page, 7, 4, 8);
  await ui.dragOver(page, 0, 3);
  await ui.dragOver(page, 12, 15);
  await ui.dragOver(page, 12, 13, 13, 15);
  await expectWords(page, ["ten", "pets", "ad", "abcd"]);
});

test("on bee, a drag over the centre takes it only if it is meant", async (t) => {
  const page = await open(t, { board: "bee", tiles: "e p r o t s n" });
  await ui.dragOver(page, 1, 4, 5);
  await ui.dragOver(page, 2, 5, 6);
  await ui.dragOver(page, 2, 0, 0, 5, 6);
  await expectWords(page, ["pets", "rsn", "resn"]);
});

test("a drag doubles a letter where the board allows it and a word needs it", async (t) => {
  const page = await open(t, { board: "bee", tiles: "t r o a b c d" }, ui.PHONE);
  await ui.dragOver(page, 1, 2, 0);
  await expectWords(page, ["root"]);
});

test("a drag that spells two words asks which, until one has been played", async (t) => {
  const page = await open(t, { board: "bee", dictionary: "lots", tiles: "t l o s a b c" }, ui.PHONE);
  await ui.dragOver(page, 1, 2, 0, 3);
  await ui.expectTexts(page, "#choices button", ["lots", "loots"]);
  await ui.press(page, "loots");
  await ui.dragOver(page, 1, 2, 0, 3);
  await expectWords(page, ["loots", "lots"]);
});

test("on box, a drag from side to side skips the tiles beside its ends", async (t) => {
  const page = await open(t, { board: "box", tiles: "a b c d e f g h i j k l" });
  await ui.dragOver(page, 0, 3, 8, 11, 2);
  await expectWords(page, ["adilc"]);
});

test("a finger can undo a letter and clear the word, and a stray tap does not join a drag", async (t) => {
  const page = await open(t, ui.SQUARE, ui.PHONE);
  const expectDraft = (text) => ui.eventually(() => page.inputValue("#word"), text);
  await ui.tapCells(page, 5, 4, 9);
  await expectDraft("pet");
  await page.tap("#undo-letter");
  await expectDraft("pe");
  await page.tap("#clear-word");
  await expectDraft("");
  await ui.tapCells(page, 0);
  await ui.dragOver(page, 5, 4, 9, 8);
  await expectWords(page, ["pets"]);
});

test("a finger chooses what an either-or tile stands for", async (t) => {
  const page = await open(t, { board: "2x2", tiles: "t a|e n x" }, ui.PHONE);
  await ui.dragOver(page, 0, 1, 2);
  await ui.expectTexts(page, "#choices button", ["A", "E"]);
  await ui.press(page, "E");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ten +1"]);
});
