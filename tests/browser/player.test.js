// The player and the sheets in a page of someone else's, as on a published site.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

const FILES = { ...ui.TINY, "dicts/rare.txt": "sprite\n" };
const PUZZLE = {
  board: { name: "classic" },
  dictionary: { name: "tiny" },
  bonusDictionary: { name: "rare" },
  minLength: 5,
  tiles: ui.SQUARE.tiles.split(" "),
  title: "<b>Day 1</b>",
};

/** Opens `puzzle` in an empty page, on a client that notes each request. */
async function host(page, server, puzzle) {
  const styles = ["base", "layout", "board", "play", "sheet"].map(
    (name) => `<link rel="stylesheet" href="assets/player/${name}.css">`,
  );
  const body = `<!doctype html>${styles.join("")}<body data-view="play"><main><div class="setup"></div></main>`;
  await page.route("**/host", (route) => route.fulfill({ body, contentType: "text/html" }));
  await page.goto(`${server.url}host`);
  await page.evaluate(async (puzzle) => {
    const [{ Game }, { Player }] = await Promise.all(
      ["game", "player"].map((name) => import(`/assets/player/${name}.js`)),
    );
    window.requests = [];
    const client = {
      async *call(method, request) {
        window.requests.push(request);
        const route = method.replace(/[A-Z]/g, (capital) => `-${capital.toLowerCase()}`);
        const post = {
          method: "POST",
          headers: { "Content-Type": "application/json" },
          body: JSON.stringify(request),
        };
        const reply = await (method === "getBoard"
          ? fetch(`v1/boards/${request.name}`)
          : fetch(`v1/${route}`, post));
        yield* (await reply.text())
          .trim()
          .split("\n")
          .map((line) => JSON.parse(line));
      },
    };
    window.game = await Game.open(client, puzzle, { name: "tiny", language: "", capitals: {}, wordCount: 6 });
    window.player = new Player(document.querySelector("main"));
    window.player.show(window.game);
  }, puzzle);
}

test("a hosted game is judged at once, has hints and bonus words, survives a reload and is won", async (t) => {
  const server = await startServer(t, { files: FILES });
  const page = await ui.newPage(t, server);
  await host(page, server, PUZZLE);
  await ui.expectText(page, "#totals", "2 words · 5 points");
  await ui.expectHint(page, "A word of 6 letters starts on the blue tile.", [5]);
  assert.doesNotMatch(await page.evaluate(() => JSON.stringify(window.requests)), /rare/);
  await ui.typeWords(page, "sprite", "priest", "pets");
  await ui.expectRulings(page, ["sprite Bonus", "priest +3", "pets Too short"]);

  await host(page, server, PUZZLE);
  await ui.expectText(page, "#score", "3");
  await ui.typeWords(page, "tries");
  await ui.expectRulings(page, ["sprite Bonus", "priest +3", "tries +2"]);
  assert.deepEqual(await page.evaluate(() => window.player.outcome), {
    figure: 5,
    unit: "points",
    isJudged: true,
    isOver: true,
    isWon: true,
    words: 2,
    bonusWords: 1,
    hints: 1,
  });
});

test("an answer sheet has a heading, the words and where each starts, in black and white on one page", async (t) => {
  const server = await startServer(t, { files: FILES });
  const page = await ui.newPage(t, server);
  await host(page, server, PUZZLE);
  await page.evaluate(async () => {
    const { answerSheet, puzzleSheet } = await import("/assets/player/sheet.js");
    document.querySelector("main").hidden = true;
    document.body.append(await puzzleSheet(window.game), await answerSheet(window.game));
    for (const link of document.querySelectorAll("link:not([href*=sheet])")) link.remove();
  });
  await ui.expectTexts(page, ".sheet h2", ["<b>Day 1</b>", "Answers: <b>Day 1</b>"]);
  await ui.expectTexts(page, ".answers li", ["1tries", "2priest"]);
  const numbers = await page.$$eval(".sheet-numbers .first", (marks) =>
    marks
      .map((mark) => mark.transform.baseVal[0].matrix)
      .map(({ e, f }) => Math.round(f / 100) * 4 + Math.round(e / 100)),
  );
  assert.deepEqual(numbers, [2, 5]);
  const colours = await page.$$eval(".sheet, .sheet *", (parts) =>
    parts
      .map((part) => getComputedStyle(part))
      .flatMap(({ color, backgroundColor, fill, stroke }) => [color, backgroundColor, fill, stroke]),
  );
  assert.deepEqual(
    colours.filter((colour) => !/^none$|^rgba?\((\d+), \1, \1[,)]/.test(colour)),
    [],
  );
  for (const format of ["A4", "Letter"])
    assert.equal((await page.pdf({ format })).toString("latin1").match(/\/Type \/Page\b/g).length, 2);
});
