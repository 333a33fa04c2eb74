import assert from "node:assert/strict";
import { once } from "node:events";
import { createServer } from "node:http";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

/** A server whose dictionary `online` asks a stand-in service, which fails on the word "tie". */
async function startWithRemote(t, settings = "") {
  const statuses = { house: 200, root: 200, tries: 200, tie: 500 };
  const service = createServer((request, reply) =>
    reply.writeHead(statuses[request.url.slice(1)] ?? 404).end(),
  );
  await once(service.listen(0, "127.0.0.1"), "listening");
  t.after(() => service.close());
  const url = `http://127.0.0.1:${service.address().port}/{word}`;
  return startServer(t, {
    files: { "dicts/online.yaml": `remote: {url: "${url}", known_word: house}\n${settings}` },
  });
}

test("a remote dictionary is sent only the words that have no answer", async (t) => {
  const server = await startWithRemote(t);
  await fetch(`${server.url}v1/check-words`, {
    method: "POST",
    headers: { "Content-Type": "application/json" },
    body: JSON.stringify({ dictionary: { name: "online" }, words: ["root", "rit"] }),
  });
  const page = await ui.openGame(t, server, { ...ui.SQUARE, dictionary: "online" });
  const sent = [];
  page.on("request", (request) => {
    const { dictionary, words } = request.postDataJSON() ?? {};
    if (words && dictionary?.name === "online") sent.push(words);
  });

  await ui.typeWords(page, "Root", "rit", "tries", "pes");
  await ui.press(page, "Validate words");
  const rulings = ["Root +1", "rit Not in the dictionary", "tries +2", "pes Not in the dictionary"];
  await ui.expectRulings(page, rulings);
  assert.deepEqual(sent, [["tries", "pes"]]);

  await ui.typeWords(page, "tries", "tie");
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, [...rulings, "tries Already played", "tie No answer yet: try again"]);
  await ui.press(page, "Finish round");
  await ui.expectText(page, "#result-summary", "You found 2 words.");
  await ui.expectText(page, "#score", "3");
  assert.deepEqual(sent, [["tries", "pes"], ["tie"], ["tie"]]);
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
