// Sites that the installed package writes, played in Chromium from a plain file server.

/* global caches, document */

import assert from "node:assert/strict";
import { once } from "node:events";
import { existsSync, readFileSync } from "node:fs";
import { createServer } from "node:http";
import { delimiter, extname, join } from "node:path";
import { after, test } from "node:test";
import { gzipSync } from "node:zlib";
import { chromium } from "playwright-core";
import { Folder, linesOf, seasonOf, TINY } from "./harness.js";

const SITE = "site season.jsonl --start 2027-01-01 --out site";
const SUB_PATH = "/puzzles/my%20game/";
const TYPES = { ".html": "text/html", ".js": "text/javascript", ".css": "text/css", ".svg": "image/svg+xml" };

const executablePath = process.env.PATH.split(delimiter)
  .map((folder) => join(folder, "chromium-headless-shell"))
  .find(existsSync);
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/**
 * Serves the folder's site with no header that helps a cache, and opens it. The test fails on an exception
 * or a request for anything else.
 * @param {import("node:test").TestContext} t
 * @param {Folder} folder
 * @param {string} now
 * @param {import("playwright-core").BrowserContextOptions} options
 */
async function visit(t, folder, now, options = {}) {
  const faults = [];
  const sent = [];
  const server = createServer(({ url }, response) => {
    const file = join(folder.path, "site", url.replace(SUB_PATH, "") || "index.html");
    if (!url.startsWith(SUB_PATH) || !existsSync(file)) {
      // The folder is removed first when a test ends.
      if (existsSync(folder.path)) faults.push(url);
      return response.writeHead(404).end();
    }
    sent.push(readFileSync(file));
    response
      .writeHead(200, { "content-type": TYPES[extname(file)] ?? "application/octet-stream" })
      .end(sent.at(-1));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const url = `http://127.0.0.1:${server.address().port}${SUB_PATH}`;
  const stop = () => server.close().closeAllConnections();

  const context = await browser.newContext({ reducedMotion: "reduce", timezoneId: "UTC", ...options });
  context.setDefaultTimeout(60_000);
  await context.clock.setFixedTime(now);
  const page = await context.newPage();
  page.on("pageerror", (error) => faults.push(error.stack));
  context.on("request", (request) => request.url().startsWith(url) || faults.push(request.url()));
  t.after(async () => {
    await context.close();
    stop();
    assert.deepEqual(faults, []);
  });
  await page.goto(url);
  const gzippedBytes = () => sent.reduce((sum, bytes) => sum + gzipSync(bytes).length, 0);
  return { page, url, stop, gzippedBytes };
}

/** @typedef {import("playwright-core").Page} Page */

/** @param {Page} page @param {string} date As the page writes it. */
async function opened(page, date) {
  await page.locator("#date", { hasText: date }).waitFor();
  await page.locator("main[aria-busy=false] #word").waitFor({ state: "attached" });
}

/** @param {Page} page @param {string[]} words */
async function type(page, ...words) {
  for (const some of words.join(" ").match(/\S.{0,100}(?= |$)/g)) {
    await page.fill("#word", some);
    await page.press("#word", "Enter");
  }
}

/** @param {Page} page @param {number[]} cells */
async function click(page, ...cells) {
  for (const cell of cells) {
    const { x, y, width, height } = await page.locator(`[data-cell="${cell}"] .top`).boundingBox();
    await page.mouse.click(x + width / 2, y + height / 2);
  }
}

/** As the program reads them. @param {string[]} tiles */
const typed = (tiles) => tiles.map((tile) => (tile.length > 1 ? `[${tile}]` : tile)).join("");

/** @param {Page} page */
const won = (page) => page.locator("#play.won.over").waitFor();

test("every shipped game is won", async (t) => {
  const folder = new Folder(t);
  const boards = process.env.SHIPPED_BOARDS.split(" ");
  const dailies = ["bee", "box", "strands", "word-search", "falling"];
  // A short list leaves few words to type.
  const options = (board) =>
    `--board ${board} --dict english-common${dailies.includes(board) ? "" : " --max-rank 2000"}`;
  const season = boards.map((board) => folder.generate(options(board))).join("");
  folder.write("season.jsonl", season);
  folder.publish(SITE);
  const { page, url } = await visit(t, folder, "2027-02-15T12:00Z");
  await page.getByText("This is the last one.").waitFor();

  for (const [index, { tiles, solution }] of linesOf(season).entries()) {
    const board = boards[index];
    await t.test(board, async () => {
      await page.goto(`${url}#2027-01-${String(index + 1).padStart(2, "0")}`);
      await opened(page, `Jan ${index + 1}, 2027`);
      assert.equal(await page.locator("#play.won").count(), 0);
      if (board === "word-search") {
        for (const { cells } of solution) await click(page, cells[0], cells.at(-1), cells.at(-1));
      } else if (dailies.includes(board) && board !== "bee") {
        for (const { word } of solution) await type(page, word);
      } else {
        const { words } = JSON.parse(folder.program(`solve --json ${options(board)} --`, typed(tiles)));
        await type(page, ...words.map(({ word }) => word));
      }
      await won(page);
    });
  }
});

test("a site is small, has bonus words and hints, and plays offline", { timeout: 300_000 }, async (t) => {
  const folder = new Folder(t);
  const bee = { board: { name: "bee" }, dictionary: { name: "english-common" }, tiles: [..."lciompe"] };
  const box = { board: { name: "box" }, dictionary: { name: "english" }, tiles: [..."gwhoeirlnbyd"] };
  folder.write("season.jsonl", seasonOf(box, box, bee, box, box) + folder.generate("--board falling"));
  folder.publish(SITE);
  const { page, stop, gzippedBytes } = await visit(t, folder, "2027-01-03T12:00Z");
  await opened(page, "Jan 3");
  // The days on either side are kept next, the earliest last.
  await page.evaluate(async () => {
    const cache = await caches.open((await caches.keys())[0]);
    while (!(await cache.keys()).some(({ url }) => url.endsWith("2027-01-01.json")));
  });
  t.diagnostic(`${gzippedBytes()} bytes gzipped before the first move`);
  assert.ok(gzippedBytes() <= 1_500_000, `${gzippedBytes()} bytes`);

  stop();
  await page.reload();
  await opened(page, "Jan 3");
  await type(page, "clip", "plim");
  await page.locator("#entries li", { hasText: /plim\s*Bonus/ }).waitFor();
  await page.click("#hint");
  await page.locator("#hint-text:not(:empty)").waitFor();
  await page.reload();
  await page.locator("#entries", { hasText: "clip" }).waitFor();
  await page.context().clock.setFixedTime("2027-01-04T12:00Z");
  await page.reload();
  await opened(page, "Jan 4");
  await type(page, "glow");
  await page.locator("#score", { hasText: "4" }).waitFor();
});

test("the day is the player's own, and a streak counts days done on time", async (t) => {
  const folder = new Folder(t, { "season.jsonl": seasonOf(...Array(6).fill(TINY)) });
  const title = '<img src=x> & "Co"';
  folder.publish(SITE, "--title", title);
  const options = { timezoneId: "Pacific/Auckland", permissions: ["clipboard-read", "clipboard-write"] };
  const { page, url } = await visit(t, folder, "2026-12-31T10:00Z", options);
  await page.getByText("The first puzzle is not out yet.").waitFor();
  assert.deepEqual([await page.title(), await page.textContent("h1")], [title, title]);

  async function winOn(time, date) {
    await page.context().clock.setFixedTime(time);
    await page.evaluate(() => document.dispatchEvent(new Event("visibilitychange")));
    await opened(page, `Today · ${date}`);
    await type(page, "cat", "act", "cats");
    await won(page);
    return page.textContent("#streak");
  }
  assert.equal(await winOn("2026-12-31T12:00Z", "Jan 1"), "Streak: 1 day");
  assert.equal(await winOn("2027-01-01T12:00Z", "Jan 2"), "Streak: 2 days");
  await page.click("#share");
  await page.locator("#toast:not(:empty)").waitFor();
  const shared = [
    `${title} · Jan 2, 2027`,
    "🟩".repeat(10),
    "3 of 3 points",
    "Streak: 2 days",
    `${url}#2027-01-02`,
  ];
  assert.equal(await page.evaluate(() => navigator.clipboard.readText()), shared.join("\n"));
  assert.equal(await winOn("2027-01-03T12:00Z", "Jan 4"), "Streak: 1 day");
  assert.ok(await page.isDisabled("#next"));

  await page.click("#archive");
  assert.deepEqual(await page.locator("#calendar a").allTextContents(), ["1", "2", "3", "4"]);
  assert.deepEqual(await page.locator("#calendar .done").allTextContents(), ["1", "2", "4"]);
  await page.getByRole("link", { name: "Sunday, January 3, 2027" }).click();
  await opened(page, "Jan 3");
  await type(page, "cat", "act", "cats");
  await won(page);
  assert.equal(await page.textContent("#streak"), "Streak: 1 day");
  await page.goto(`${url}#2027-01-05`);
  await opened(page, "Today · Jan 4");
});

test("one's own board and lists play, in their language", async (t) => {
  const folder = new Folder(t, {
    "ring.yaml": "grid: {rows: 1, columns: 4, wrap: true}\ndice: [[e], [t], [e], [s]]\n",
    "dicts/mots.txt": "été\nétés\n",
    "dicts/mots.yaml": "language: fr\n",
    // These letter rules are no language's, so the site needs the whole list.
    "own/règles #1.txt": "ètè\n",
    "own/règles #1.yaml": "play_as: {è: e}\n",
    "dicts/private.txt": "unpublished\n",
  });
  const [made] = linesOf(folder.generate("--board ring.yaml --dict mots"));
  const french = { ...made, tiles: [..."etes"] };
  folder.write(
    "season.jsonl",
    seasonOf(french, { ...french, dictionary: { name: "règles #1" }, dictionaryVersion: "" }),
  );
  folder.publish(SITE, "--dict", "own/règles #1.txt");
  assert.ok(![...folder.contents("site").values()].some((bytes) => bytes.includes("unpublished")));

  const { page } = await visit(t, folder, "2027-01-01T12:00Z");
  await opened(page, "Aujourd’hui");
  await type(page, "ete", "étés");
  await won(page);
  assert.equal(await page.textContent("#share"), "Partager");
  await page.context().clock.setFixedTime("2027-01-02T12:00Z");
  await page.reload();
  await opened(page, "2 janv.");
  await type(page, "ete");
  await won(page);
});

test("a site that is published again reaches a player who has the earlier one", async (t) => {
  const folder = new Folder(t, { "season.jsonl": seasonOf(TINY) });
  folder.publish(SITE, "--title", "Before");
  const { page } = await visit(t, folder, "2027-01-01T12:00Z");
  await opened(page, "Jan 1");
  await type(page, "cats");
  await page.locator("#entries", { hasText: "cats" }).waitFor();
  folder.publish(SITE, "--title", "After");
  await page.reload();
  await page.getByRole("heading", { name: "After" }).waitFor();
  await page.locator("#entries", { hasText: "cats" }).waitFor();
});
