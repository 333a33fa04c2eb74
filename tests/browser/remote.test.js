import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import * as ui from "./browser.js";
import { call, startServer } from "./server.js";

/** A server whose dictionary `online` asks a stand-in service, which fails on the word "tie". */
async function startWithRemote(t, settings = "", files = {}) {
  const statuses = { house: 200, root: 200, tries: 200, tie: 500, cote: 200, côte: 200, côté: 200, été: 200 };
  const service = createServer((request, reply) =>
    reply.writeHead(statuses[decodeURIComponent(request.url.slice(1))] ?? 404).end(),
  );
  await once(service.listen(0, "127.0.0.1"), "listening");
  t.after(() => service.close());
  const url = `http://127.0.0.1:${service.address().port}/{word}`;
  return startServer(t, {
    files: { ...files, "dicts/online.yaml": `remote: {url: "${url}", known_word: house}\n${settings}` },
  });
}

test("a remote dictionary is asked about only the words that have no answer", async (t) => {
  const server = await startWithRemote(t);
  await call(server, "check-words", { dictionary: { name: "online" }, words: ["root", "rit"] });
  const page = await ui.openGame(t, server, { ...ui.SQUARE, dictionary: "online" });
  const sent = [];
  page.on("request", (request) => {
    const { dictionary, players } = request.postDataJSON() ?? {};
    const isOpen = (word) => ![...dictionary.words, ...dictionary.exclude].includes(word);
    if (players) sent.push(players[0].plays.map(({ word }) => word).filter(isOpen));
  });

  await ui.typeWords(page, "Root", "rit", "tries", "pes");
  await ui.press(page, "Validate words");
  const rulings = ["Root +1", "rit Not in the dictionary", "tries +2", "pes Not in the dictionary"];
  await ui.expectRulings(page, rulings);
  assert.deepEqual(sent, [["tries", "pes"]]);

  await ui.typeWords(page, "tries", "tie");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, [...rulings, "tries Already played", "tie No answer yet"]);
  await ui.expectTexts(page, "#entries .waiting .word", ["tie"]);
  await ui.expectText(page, "#tally", "3 words, 1 to validate");
  await ui.press(page, "Finish round");
  await ui.expectText(
    page,
    "#result-summary",
    "You found 2 words. The dictionary has not yet answered for 1 word.",
  );
  await ui.expectText(page, "#score", "3");
  await ui.press(page, "Validate words");
  await ui.eventually(() => sent, [["tries", "pes"], ["tie"], ["tie"]]);
});

test("a remote dictionary can roll, and says that it cannot list words", async (t) => {
  const page = await ui.openGame(t, await startWithRemote(t), { dictionary: "online", view: "words" });
  assert.equal(await page.inputValue("#dictionary-picker"), "online");
  await ui.expectText(page, "#word-count", /cannot list its words/);
});

test("a known word still fits accented tiles where the dictionary folds them", async (t) => {
  const server = await startWithRemote(t, "fold_accents: true\n");
  const page = await ui.openGame(t, server, { board: "2x2", dictionary: "online", tiles: "r ö o t" });
  await ui.typeWords(page, "root");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["root +1"]);
  await ui.typeWords(page, "to");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["root +1", "to Too short"]);
});

test("a traced word that a remote dictionary knows only with its accents asks for them", async (t) => {
  const server = await startWithRemote(t, "fold_accents: true\n");
  const page = await ui.openGame(t, server, { board: "1x3", dictionary: "online", tiles: "e t e" });
  await ui.dragOver(page, 0, 2);
  await ui.typeWords(page, "été");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ete Not in the dictionary. If it has accents, type it with them", "été +1"]);
});

test("a chain keeps the words that follow one with no answer", async (t) => {
  const server = await startWithRemote(t, "", { "dicts/online.txt": "hat\nelk\nkid\n" });
  const page = await ui.openGame(t, server, {
    board: "box",
    dictionary: "online",
    tiles: "t h k a i l e d x y z w",
  });
  await ui.typeWords(page, "hat", "tie", "elk");
  await ui.expectRulings(page, ["hat", "tie No answer yet", "elk No answer yet"]);
  await ui.typeWords(page, "kid");
  await ui.expectTexts(page, "#entries .word", ["kid", "elk", "tie", "hat"]);
});

test("two spellings of one word score once, however often they are validated", async (t) => {
  const server = await startWithRemote(t, "fold_accents: true\n");
  const page = await ui.openGame(t, server, { board: "2x2", dictionary: "online", tiles: "c o t e" });
  await ui.typeWords(page, "cote", "côte");
  for (let times = 0; times < 2; times++) {
    await ui.press(page, "Validate words");
    await ui.settled(page);
    await ui.expectRulings(page, ["cote +1", "côte Already played"]);
  }
  await ui.press(page, "Remove cote");
  await ui.expectRulings(page, ["côte +1"]);
});

test("with a list beside a remote dictionary, the result counts the two apart", async (t) => {
  const server = await startWithRemote(t, "", { "dicts/online.txt": "pets\n" });
  const page = await ui.openGame(t, server, { ...ui.SQUARE, dictionary: "online" });
  await ui.typeWords(page, "pets", "root", "tries");
  await ui.press(page, "Finish round");
  await ui.expectText(
    page,
    "#result-summary",
    "You found 3 words, with 1 of the 1 on the dictionary's list.",
  );
});
