// Boards made to order.

import assert from "node:assert/strict";
import { test } from "node:test";
import * as ui from "./browser.js";
import { startServer } from "./server.js";

const openMaker = async (t, link = ui.SQUARE) => {
  const server = await startServer(t, { files: ui.TINY });
  return { server, page: await ui.openGame(t, server, { ...link, view: "make" }) };
};

const setTries = (page, maxTries) =>
  page.route("**/v1/generate-board", (route) =>
    route.continue({ postData: { ...route.request().postDataJSON(), maxTries } }),
  );

/** Starts a search that cannot end by itself, and waits for its first board. */
async function startLongSearch(t) {
  const { server, page } = await openMaker(t, { board: "6x6", dictionary: "english-common" });
  await setTries(page, 2_000_000_000);
  await page.getByLabel("Search for the highest score").check();
  // The second click must not stop it.
  await page.dblclick("#make-submit");
  await ui.expectText(page, "#caption-remark", /^best so far: .* points$/);
  await ui.expectText(page, "#make-submit", "Stop");
  return { server, page, before: page.url() };
}

async function expectBestIsTheGame(page, before) {
  await ui.eventually(() => page.url() === before, false);
  await ui.expectText(page, "#totals", await page.textContent("#make-best"));
}

test("a board made to order becomes the game, and a reload keeps the wishes and the seed", async (t) => {
  const { page } = await openMaker(t);
  await page.fill("#make-words", "zebra");
  await page.getByLabel("Seed").fill("7");
  await ui.press(page, "Make a board");
  await ui.eventually(() => ui.linkOf(page).tiles, /z/);
  await ui.reload(page);
  await ui.expectText(page, "#make-effort", /seed\s7$/);
  assert.deepEqual(
    [await page.inputValue("#make-words"), await page.inputValue("[name=seed]")],
    ["zebra", "7"],
  );
  await ui.openTab(page, "Every word");
  await page.locator("#all-words >> text=zebra").waitFor();

  await ui.openTab(page, "Made to order");
  await page.locator("#make-best").waitFor();
  await page.selectOption("#dictionary-picker", "english-common");
  await page.locator("#make-best").waitFor({ state: "hidden" });
});

test("Stop works while a field is invalid, keeps the best board, and shows no seed for it", async (t) => {
  const { page, before } = await startLongSearch(t);
  await ui.openTab(page, "Made to order");
  await page.getByLabel("Fewest words").fill("-1");
  await ui.press(page, "Stop");
  await expectBestIsTheGame(page, before);
  await ui.expectText(page, "#make-effort", /stopped early/);
  assert.doesNotMatch(await page.textContent("#make-effort"), /seed/);
});

test("leaving a search keeps its best board", async (t) => {
  const { page, before } = await startLongSearch(t);
  await ui.openTab(page, "Play");
  await expectBestIsTheGame(page, before);
});

test("a reload in mid-search offers its best board", async (t) => {
  const { page, before } = await startLongSearch(t);
  await ui.reload(page);
  await ui.press(page, "Open this board");
  await expectBestIsTheGame(page, before);
});

test("the best board stays when the server stops", async (t) => {
  const { server, page, before } = await startLongSearch(t);
  await server.stop();
  await ui.expectText(page, "#make-submit", "Make a board");
  await ui.eventually(() => page.url() === before, false);
  assert.equal(await ui.letters(page).then((text) => text.toLowerCase()), ui.linkOf(page).tiles);
});

test("a wish that cannot be met is explained beside its field, in the page's words", async (t) => {
  const { page } = await openMaker(t);
  const expectError = async (field, text) => {
    await ui.press(page, "Make a board");
    await ui.expectText(page, "#make-error", text);
    assert.doesNotMatch(await page.textContent("#make-error"), /_/);
    if (field)
      assert.equal(
        await page.locator(`label:has([name=${field}][aria-invalid=true]) + #make-error`).count(),
        1,
      );
    await ui.expectText(page, "#make-submit", "Make a board");
  };
  await page.fill("#make-words", "fork");
  await expectError("includeWords", /^"fork" cannot be on this board/);
  await page.fill("#make-words", "");
  await page.getByLabel("Seed").fill("9999999999999999999");
  assert.match(await page.$eval("#make-seed", (seed) => seed.validationMessage), /up to 9223372036854775807/);
  await page.getByLabel("Seed").fill("9223372036854775807");
  await page.getByLabel("Fewest words").fill("1e2");
  await page.locator("[name=maxWordCount]").fill("2");
  await expectError("minWordCount", /100 is more than “Most words”/);
  await page.locator("[name=maxWordCount]").fill("");
  await page.getByLabel("Fewest words").fill("6");
  await setTries(page, 1);
  await expectError(undefined, /nearest board .* “Fewest words”/);
});

test("a word that cannot score is a warning", async (t) => {
  const { page } = await openMaker(t);
  await page.fill("#make-words", "zelda");
  await ui.press(page, "Make a board");
  await ui.expectText(page, "#make-warnings", /zelda/);
});
