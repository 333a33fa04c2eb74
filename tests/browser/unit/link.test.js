import assert from "node:assert/strict";
import { test } from "node:test";
import { formatLink, parseLink } from "../../../src/page/link.js";

test("a link gives back its game, phrases and all", () => {
  const choice = {
    board: "word-search:5x6",
    dictionary: "french",
    bonus: "rare",
    title: "Été & co #1",
    tiles: ["é", "a|e", "?", ".", "re-:2w"],
    words: ["ete", "chat", "ourspolaire"],
    spellings: ["été", "", "Ours polaire"],
  };
  assert.deepEqual(parseLink(formatLink(choice, 180)), { choice, seconds: 180, view: undefined });
});

test("a link never ends in punctuation, which a chat program would drop", () => {
  for (const last of [".", "re-", "?"]) {
    const link = formatLink({ tiles: ["a", last] }, 0);
    assert.match(link, /[a-z\d]$/i);
    assert.deepEqual(parseLink(link).choice.tiles, ["a", last]);
  }
});

test("a link that has lost its last dot still opens", () => {
  assert.deepEqual(parseLink("#tiles=t+e+n+").choice.tiles, ["t", "e", "n", "."]);
});

test("a key is words with spaces between, in Base64", () => {
  assert.deepEqual(parseLink(`#key=${btoa("cat dog")}`).choice.words, ["cat", "dog"]);
  assert.equal(formatLink({ words: ["cat", "dog"], spellings: ["", ""] }, 0), "#key=Y2F0IGRvZw");
  assert.throws(() => parseLink("#key=!"), /damaged/);
});
