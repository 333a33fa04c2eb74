// Starts the page, and keeps it in step with the server's files.

import { App } from "./app.js";
import { Catalog } from "./catalog.js";
import { byId } from "./dom.js";
import { Game } from "./game.js";
import { setUpHeader } from "./header.js";
import { readLink } from "./link.js";

const POLL_MILLISECONDS = 2000;

/**
 * The game that the link names, or if that fails, a new one.
 * @param {Catalog} catalog
 */
async function firstGame(catalog) {
  const { board = "classic", dictionary, tiles } = readLink();
  const { signal } = new AbortController();
  try {
    return await Game.open(
      { board, dictionary: catalog.dictionary(dictionary), tiles: tiles?.split(" ") },
      signal,
    );
  } catch (error) {
    const game = await Game.open({ board: "classic", dictionary: catalog.dictionary() }, signal);
    byId("notice").textContent =
      `The link's game could not be opened, so here is a new one. ${messageOf(error)}`;
    return game;
  }
}

/** @param {unknown} error */
function messageOf(error) {
  return error instanceof Error ? error.message : String(error);
}

setUpHeader();
// The page's own changes to the link do not fire this.
addEventListener("hashchange", () => location.reload());

const catalog = new Catalog();
/** @type {App | undefined} */
let app;
for (;;) {
  try {
    if (!app || !document.hidden) {
      await catalog.refresh();
      await app?.followFiles();
      app ??= new App(catalog, await firstGame(catalog));
      byId("main").ariaBusy = "false";
      byId("connection").textContent = "";
    }
  } catch (error) {
    byId("connection").textContent = messageOf(error);
  }
  await new Promise((resolve) => setTimeout(resolve, POLL_MILLISECONDS));
}
