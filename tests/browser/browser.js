// Chromium, and what the tests do with the page as a player would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const PATIENCE_MILLISECONDS = 30_000;

export const phone = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
export const PHONE = phone(360, 740);

/**
 *     l n t o      0  1  2  3
 *     e p r o      4  5  6  7
 *     s t i e      8  9 10 11
 *     n e s i     12 13 14 15
 */
export const SQUARE = { board: "classic", dictionary: "tiny", tiles: "l n t o e p r o s t i e n e s i" };

/** All but zebra are on SQUARE, for 1, 3, 1, 1 and 2 points. */
export const TINY = { "dicts/tiny.txt": "pets\npriest\nroot\nten\ntries\nzebra\n" };

// The shell takes about half the time of the whole browser, which builds a window for each test.
const executablePath = ["chromium-headless-shell", "chromium"]
  .flatMap((name) => process.env.PATH.split(delimiter).map((directory) => join(directory, name)))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Opens a tab. The test fails on an exception, a breach of the page's policy, or an outside request. */
export async function newPage(t, server, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
  if (process.env.TILEWALK_PAGE) await servePageFrom(process.env.TILEWALK_PAGE, context, server);
  const page = await context.newPage();
  const faults = [];
  page.on("pageerror", (error) => faults.push(error.stack));
  page.on("request", (request) => request.url().startsWith(server.url) || faults.push(request.url()));
  await page.exposeFunction("reportFault", (fault) => faults.push(fault));
  await page.addInitScript(() => {
    addEventListener("securitypolicyviolation", (event) => window.reportFault(event.violatedDirective));
  });
  t.after(async () => {
    await context.close();
    assert.deepEqual(faults, []);
  });
  return page;
}

/** Takes the page's files from a directory, so that a change to them needs no new build. */
async function servePageFrom(directory, context, server) {
  const policy = (await fetch(server.url)).headers.get("content-security-policy");
  await context.route(/^[^#]*\/assets\/|:\d+\/(#|$)/, (route) => {
    const file = new URL(route.request().url()).pathname.replace(/^\/(assets\/)?/, "") || "index.html";
    return route.fulfill({ path: join(directory, file), headers: { "content-security-policy": policy } });
  });
}

/** Opens a tab on the game that `link` names, and waits for its board. */
export async function openGame(t, server, link, options) {
  const page = await newPage(t, server, options);
  await page.goto(addressOf(server, link));
  await opened(page);
  return page;
}

export const addressOf = (server, link) => `${server.url}#${new URLSearchParams(link)}`;

export const opened = (page) => page.locator("main[aria-busy=false]").waitFor();

export async function reload(page) {
  await page.reload();
  await opened(page);
}

/** Waits until the page has no call under way. */
export const settled = (page) => eventually(() => page.$eval("#busy", (bar) => bar.hidden), true);

/** Waits for `read()` to give `expected`, or text that matches it. */
export async function eventually(read, expected) {
  const isPattern = expected instanceof RegExp;
  const holds = (value) => (isPattern ? expected.test(value) : isDeepStrictEqual(value, expected));
  const deadline = Date.now() + PATIENCE_MILLISECONDS;
  let value;
  while (!holds((value = await read())) && Date.now() < deadline) await sleep(25);
  (isPattern ? assert.match : assert.deepEqual)(value, expected);
}

export const expectText = (page, selector, text) => eventually(() => page.textContent(selector), text);

export const expectTexts = (page, selector, texts) =>
  eventually(() => page.locator(selector).allTextContents(), texts);

export const press = (page, name) => page.getByRole("button", { name, exact: true }).click();

export const openTab = (page, name) => page.getByRole("tab", { name }).click();

export const letters = async (page) => (await page.locator(".labels .letter").allTextContents()).join(" ");

/** The numbers of the cells that have a class, such as `lit`. */
export const cellsThatAre = (page, name) =>
  page.$$eval(`.faces .${name}`, (cells) =>
    cells.map((cell) => Number(cell.dataset.cell)).sort((a, b) => a - b),
  );

export const expectCells = (page, name, cells) => eventually(() => cellsThatAre(page, name), cells);

export const expectLetters = (page, tiles) => eventually(() => letters(page), tiles.toUpperCase());

export const tileBox = (page, cell) =>
  page.$eval(`[data-cell="${cell}"] .top`, (top) => top.getBoundingClientRect().toJSON());

export async function centreOf(page, cell) {
  const { x, y, width, height } = await tileBox(page, cell);
  return { x: x + width / 2, y: y + height / 2 };
}

/** Pixels to a tile: the board's unit is a hundredth of one. */
export const tileSize = (page) => page.$eval("#board", (board) => Math.round(board.getScreenCTM().a * 100));

/** Whether all of an element is on the screen, with nothing over it and nothing cutting it. */
export const isInSight = (page, selector) =>
  page.$eval(selector, (element) => {
    const { left, right, top, bottom, height } = element.getBoundingClientRect();
    const isAt = (y) => element.contains(document.elementFromPoint((left + right) / 2, y));
    return height > 0 && left >= 0 && right <= innerWidth && isAt(top + 2) && isAt(bottom - 2);
  });

export const linkOf = (page) => Object.fromEntries(new URLSearchParams(new URL(page.url()).hash.slice(1)));

/** Makes the calls whose route matches fail, or with `hang` never end, until the result is called. */
export async function cutOff(page, routes, { hang = false } = {}) {
  const held = [];
  let isCut = true;
  await page.route(`**/v1/${routes}`, (route) =>
    !isCut ? route.continue() : hang ? held.push(route) : route.abort(),
  );
  return async () => {
    isCut = false;
    await Promise.allSettled(held.map((route) => route.continue()));
  };
}

export async function typeWords(page, ...words) {
  for (const word of words) {
    await page.fill("#word", word);
    await page.press("#word", "Enter");
  }
}

export async function typeLetters(page, text) {
  await press(page, "Type letters");
  await page.fill("#letters", text);
  await press(page, "Use these letters");
  await settled(page);
}

export async function clickCells(page, ...cells) {
  for (const cell of cells) {
    const { x, y } = await centreOf(page, cell);
    await page.mouse.click(x, y);
  }
}

export async function tapCells(page, ...cells) {
  for (const cell of cells) {
    const { x, y } = await centreOf(page, cell);
    await page.touchscreen.tap(x, y);
  }
}

/**
 * Drags in straight lines from cell to cell. A cell that is named twice is rested on.
 * The events carry times of their own, so that a slow machine adds no rests.
 */
export async function dragOver(page, ...cells) {
  const screen = await page.context().newCDPSession(page);
  const isTouch = await page.evaluate(() => navigator.maxTouchPoints > 0);
  const points = await Promise.all(cells.map((cell) => centreOf(page, cell)));
  let timestamp = Date.now() / 1000;
  const send = (mouse, touch, point) =>
    isTouch
      ? screen.send("Input.dispatchTouchEvent", {
          type: touch,
          touchPoints: touch === "touchEnd" ? [] : [point],
          timestamp,
        })
      : screen.send("Input.dispatchMouseEvent", {
          type: mouse,
          ...point,
          button: "left",
          clickCount: 1,
          timestamp,
        });

  await send("mousePressed", "touchStart", points[0]);
  for (let leg = 1; leg < points.length; leg++) {
    const [from, to] = [points[leg - 1], points[leg]];
    for (const share of [0.25, 0.5, 0.75, 1]) {
      timestamp += cells[leg] === cells[leg - 1] ? 0.1 : 0.02;
      await send("mouseMoved", "touchMove", {
        x: from.x + (to.x - from.x) * share,
        y: from.y + (to.y - from.y) * share,
      });
    }
  }
  await send("mouseReleased", "touchEnd", points.at(-1));
  await screen.detach();
}

export async function expectHint(page, text, cells) {
  await press(page, "Hint");
  await expectText(page, "#hint-text", text);
  await expectCells(page, "hinted", cells);
}

/** Prints "The puzzle" or "The answers", and gives the text on the paper. */
export async function printed(page, sheet) {
  await page.evaluate(() => {
    window.printing = new Promise((resolve) => (window.print = resolve));
  });
  await press(page, "Print");
  await press(page, sheet);
  await page.evaluate(() => window.printing);
  await page.emulateMedia({ media: "print" });
  const text = await page.innerText("body");
  await page.emulateMedia({ media: "screen" });
  return text;
}

/** A link's key, for a puzzle with these words of its own. */
export const keyOf = (...words) => Buffer.from(words.join(" ")).toString("base64");

/** Waits for the player's list to hold these rows, oldest first, each as "word verdict". */
export function expectRulings(page, rows) {
  const read = (buttons) =>
    buttons
      .map((row) =>
        [...row.children]
          .map((part) => part.textContent)
          .join(" ")
          .trim(),
      )
      .reverse();
  return eventually(() => page.$$eval("#entries .show", read), rows);
}
