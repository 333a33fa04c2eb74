// The page says what is happening, when files change and when the server is away.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

const LANE = { board: "lane", dictionary: "tiny", tiles: "t e n" };

const openSquare = async (t, link) =>
  ui.openGame(t, await startServer(t, { files: ui.TINY }), { ...ui.SQUARE, ...link });

async function openLane(t) {
  const server = await startServer(t, {
    files: { ...ui.TINY, "boards/lane.yaml": "grid: {rows: 1, columns: 3}\n" },
  });
  return { server, page: await ui.openGame(t, server, LANE) };
}

test("when the board's file is deleted, the round can be finished and the board is not offered again", async (t) => {
  const { server, page } = await openLane(t);
  await ui.typeWords(page, "ten");
  await server.remove("boards/lane.yaml");
  await ui.expectText(page, "#caveats", /^The board lane is gone from the server/);
  await ui.reload(page);
  await ui.expectTexts(page, "#board-picker option:disabled", ["lane (gone)"]);
  await ui.press(page, "Finish round");
  await ui.expectRulings(page, ["ten +1"]);
  await ui.press(page, "Play again");
  await ui.eventually(() => page.inputValue("#board-picker"), "classic");
  assert.doesNotMatch(await page.textContent("#board-picker"), /lane/);
  await ui.expectText(page, "#caveats", "");
});

test("typed letters outlast a change to their board's shape, and Undo returns to them", async (t) => {
  const { server, page } = await openLane(t);
  await server.write("boards/lane.yaml", "grid: {rows: 2, columns: 3}\n");
  await ui.expectText(page, "#caveats", /^The board lane now has another shape/);
  await ui.expectLetters(page, LANE.tiles);
  await ui.typeWords(page, "ten");
  await ui.press(page, "Roll");
  await ui.eventually(() => page.locator(".faces .cell").count(), 6);
  await ui.press(page, "Undo");
  await ui.expectLetters(page, LANE.tiles);
  await ui.press(page, "Validate words");
  await ui.expectRulings(page, ["ten +1"]);
});

test("what failed while the server was away stops saying so when it is back", async (t) => {
  const page = await openSquare(t);
  const restore = await ui.cutOff(page, "**");
  await ui.press(page, "Roll");
  for (const box of ["#notice", "#connection"])
    await ui.expectText(page, box, "The server cannot be reached.");
  await restore();
  for (const box of ["#notice", "#connection"]) await ui.expectText(page, box, "");
  await ui.expectLetters(page, ui.SQUARE.tiles);
});

test("a round finished with the server away has no score until it is back", async (t) => {
  const page = await openSquare(t);
  await ui.typeWords(page, "priest");
  const restore = await ui.cutOff(page, "**");
  await ui.press(page, "Finish round");
  await ui.expectText(page, "#play-error", "The server cannot be reached.");
  await ui.expectText(page, ".score", "– not scored yet");
  await restore();
  await ui.expectText(page, ".score", "3 points");
  await ui.expectText(page, "#missed-title", "4 words missed");
});

test("a hung server shows as busy, then is reported, and the last answer is not left standing", async (t) => {
  const page = await openSquare(t, { view: "dice" });
  await page.fill("#dice-word", "quiz");
  await ui.expectText(page, "#dice-verdict", /^Yes/);
  const restore = await ui.cutOff(page, "**", { hang: true });
  await page.fill("#dice-word", "fork");
  await page.locator("#busy").waitFor();
  assert.equal(await page.textContent("#dice-verdict"), "");
  await ui.expectText(page, "#connection", "The server is not answering.");
  await restore();
  await ui.expectText(page, "#dice-verdict", /^No/);
  await ui.expectText(page, "#connection", "");
  await page.locator("#busy").waitFor({ state: "hidden" });
});

test("a list's warnings are shown in Explore, and not to players", async (t) => {
  const files = { "dicts/old.txt": "ten\nr2d2\n" };
  const page = await ui.openGame(t, await startServer(t, { files }), { dictionary: "old" });
  await ui.expectText(page, "#warnings", /r2d2/);
  assert.doesNotMatch(await page.innerText("body"), /r2d2/);
  await ui.openTab(page, "Explore");
  assert.match(await page.innerText("body"), /r2d2/);
});
