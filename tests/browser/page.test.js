// What holds in every view: files, links, tokens, themes and users' text.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { call, startServer } from "./server.js";

const ONE_WAY = `
cells:
  - {id: a, at: [0, 0], to: [b]}
  - {id: b, at: [1, 0], to: [c]}
  - {id: c, at: [2, 0], to: [b]}
`;

test("a board dropped in appears with its one-way edges, and follows its file", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const page = await ui.openGame(t, server, ui.SQUARE);
  const arrows = async () => (await page.getAttribute(".edges .arrow", "d")).split("Z").length - 1;
  assert.equal(await arrows(), 0);

  await server.write("boards/lane.yaml", ONE_WAY);
  await page.selectOption("#board-picker", "lane");
  await ui.eventually(arrows, 1);
  await ui.typeLetters(page, "t e n");
  await ui.expectText(page, "#totals", "1 word · 1 point");
  await ui.dragOver(page, 2, 1, 0);
  await ui.expectRulings(page, ["ne"]);

  await server.write("boards/lane.yaml", `${ONE_WAY}undirected: true\n`);
  await ui.eventually(arrows, 0);
  assert.equal(await ui.letters(page), "T E N");
});

test("a file that failed shows its error until it is mended", async (t) => {
  const server = await startServer(t);
  const page = await ui.openGame(t, server, {});
  await server.write("boards/lane.yaml", ONE_WAY.replace("[c]", "[nowhere]"));
  await page.locator("#file-errors").waitFor();
  await ui.expectText(page, "#file-errors", /lane\.yaml.*nowhere/s);
  await server.write("boards/lane.yaml", ONE_WAY);
  await page.locator("#file-errors").waitFor({ state: "hidden" });
});

test("a link restores the same game", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const permissions = ["clipboard-read", "clipboard-write"];
  const page = await ui.openGame(t, server, { board: "multipliers", dictionary: "tiny" }, { permissions });
  await ui.typeLetters(page, "t:2l e:3w n ? / a|é re- -ing . / [q] qu ж ß / a b c d");
  await ui.eventually(() => ui.letters(page), "T E N ? A/É Re- -ing  Q Qu Ж ß A B C D");
  await page.selectOption("#timer", "2 minutes");
  await ui.press(page, "Copy link");
  await ui.expectText(page, "#toast", "Link copied");

  const other = await ui.newPage(t, server);
  await other.goto(await page.evaluate(() => navigator.clipboard.readText()));
  await ui.eventually(() => ui.letters(other), await ui.letters(page));
  await ui.expectTexts(other, ".badge", ["2L", "3W"]);
  await ui.expectText(other, "#clock", "2:00");
  assert.equal(await other.inputValue("#board-picker"), "multipliers");
  assert.equal(await other.inputValue("#dictionary-picker"), "tiny");
});

test("with tokens on, the page asks for one and keeps it out of links", async (t) => {
  const token = "example-token-for-this-test";
  const files = { ...ui.TINY, tokens: `${token}\n` };
  const server = await startServer(t, { files, flags: ["--token-file", "tokens"] });
  const page = await ui.newPage(t, server);
  const urls = [];
  page.on("request", (request) => urls.push(request.url()));
  await page.goto(`${server.url}#${new URLSearchParams(ui.SQUARE)}`);

  await page.fill("#token", "wrong");
  await ui.press(page, "Sign in");
  await ui.expectText(page, "#token-error", "The server did not accept that token.");
  await page.fill("#token", token);
  await ui.press(page, "Sign in");
  await ui.expectText(page, "#totals", "5 words · 8 points");
  await page.reload();
  await ui.expectText(page, "#totals", "5 words · 8 points");
  assert.ok([...urls, page.url()].every((url) => !url.includes(token)));

  await ui.press(page, "Forget token");
  await page.locator("#token-dialog").waitFor();
});

test("users' text stays text", async (t) => {
  const markup = "<b>bold</b>&amp;";
  const files = {
    "boards/marked.yaml": `description: "${markup}"\ngrid: {rows: 2, columns: 2}\n`,
    "boards/broken.yaml": `"${markup}": 1\n`,
  };
  const server = await startServer(t, { files });
  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  assert.match(policy, /default-src 'none'.*require-trusted-types-for 'script'/);
  assert.doesNotMatch(policy, /unsafe/);

  const page = await ui.openGame(t, server, { board: "marked", title: markup });
  await ui.typeWords(page, "<i>x");
  await ui.expectText(page, "#description", markup);
  await ui.expectText(page, "#title", markup);
  await ui.expectText(page, "#file-error-list", /<b>bold<\/b>&amp;/);
  await ui.expectRulings(page, ["<i>x"]);
  assert.equal(await page.locator("b, i").count(), 0);
});

test("the theme follows the system until it is switched", async (t) => {
  const page = await ui.openGame(t, await startServer(t), {}, { colorScheme: "dark" });
  const isDark = () =>
    page.evaluate(() => getComputedStyle(document.body).backgroundColor.match(/\d+/)[0] < 128);
  assert.equal(await isDark(), true);
  await ui.press(page, "Switch theme");
  assert.equal(await isDark(), false);
  await page.reload();
  await ui.eventually(isDark, false);
});

test("a roll is free of offensive words, where the dice would spell one", async (t) => {
  const server = await startServer(t, { files: ui.TINY });
  const spellsOne = async (tiles) =>
    (
      await call(server, "solve", {
        board: { name: "8x8" },
        tiles,
        dictionary: { name: "english-offensive" },
      })
    ).summary.wordCount > 0;
  const seed = 1;
  assert.ok(await spellsOne((await call(server, "generate-board", { board: { name: "8x8" }, seed })).tiles));

  const page = await ui.newPage(t, server);
  await page.route("**/v1/generate-board", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), seed } }),
  );
  await page.goto(ui.addressOf(server, { board: "8x8" }));
  await ui.opened(page);
  assert.equal(await spellsOne(ui.linkOf(page).tiles.split(" ")), false);
  assert.doesNotMatch(await page.textContent("#dictionary-picker"), /offensive|slurs/);
});
