// Chromium, and what the tests do with the page as a player would.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { after } from "node:test";
import { setTimeout as sleep } from "node:timers/promises";
import { isDeepStrictEqual } from "node:util";
import { chromium } from "playwright-core";

const PATIENCE_MILLISECONDS = 30_000;

export const PHONE = { viewport: { width: 360, height: 740 }, hasTouch: true, isMobile: true };

/**
 *     l n t o      0  1  2  3
 *     e p r o      4  5  6  7
 *     s t i e      8  9 10 11
 *     n e s i     12 13 14 15
 */
export const SQUARE = { board: "classic", dictionary: "tiny", tiles: "l n t o e p r o s t i e n e s i" };

/** All but zebra are on SQUARE, for 1, 3, 1, 1 and 2 points. */
export const TINY = { "dicts/tiny.txt": "pets\npriest\nroot\nten\ntries\nzebra\n" };

const executablePath = process.env.PATH.split(delimiter)
  .map((directory) => join(directory, "chromium"))
  .find(existsSync);
if (!executablePath) throw new Error("chromium is not on PATH");
const browser = await chromium.launch({ executablePath, args: ["--disable-gpu", "--disable-quic"] });
after(() => browser.close());

/** Opens a tab. The test fails on an exception, a breach of the page's policy, or an outside request. */
export async function newPage(t, server, options = {}) {
  const context = await browser.newContext({ reducedMotion: "reduce", ...options });
  context.setDefaultTimeout(PATIENCE_MILLISECONDS);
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

/** Opens a tab on the game that `link` names, and waits for its board. */
export async function openGame(t, server, link, options) {
  const page = await newPage(t, server, options);
  await page.goto(`${server.url}#${new URLSearchParams(link)}`);
  await page.locator("main[aria-busy=false]").waitFor();
  return page;
}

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
  page.$$eval(
    ".faces .cell",
    (cells, name) => cells.flatMap((cell, index) => (cell.classList.contains(name) ? [index] : [])),
    name,
  );

export async function centreOf(page, cell) {
  const { x, y, width, height } = await page.locator(".faces .top").nth(cell).boundingBox();
  return { x: x + width / 2, y: y + height / 2 };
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
}

export async function clickCells(page, ...cells) {
  for (const cell of cells) {
    const { x, y } = await centreOf(page, cell);
    await page.mouse.click(x, y);
  }
}

export async function dragOver(page, ...cells) {
  for (const [index, cell] of cells.entries()) {
    const { x, y } = await centreOf(page, cell);
    await page.mouse.move(x, y, { steps: 6 });
    if (index === 0) await page.mouse.down();
  }
  await page.mouse.up();
}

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
