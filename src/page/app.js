// Joins the parts: which game is on the stage, and which view is beside it.

/** @import { Catalog } from "./catalog.js" */
import * as api from "./api.js";
import { Dice } from "./dice.js";
import { byId } from "./dom.js";
import { count } from "./format.js";
import { Game } from "./game.js";
import { LettersDialog } from "./letters-dialog.js";
import { readLink, updateLink } from "./link.js";
import { Maker } from "./maker.js";
import { Play } from "./play.js";
import { knownAnswers } from "./referee.js";
import { Stage } from "./stage.js";
import { Tabs } from "./tabs.js";
import { Task } from "./task.js";
import { Words } from "./words.js";

/**
 * @typedef {{enter(): void, leave(): void}} View
 * @typedef {{letters?: string, tiles?: string[]}} Change With neither, the dice are rolled.
 */

export class App {
  #modes = new Tabs(byId("modes"), () => this.#showView());
  #tools = new Tabs(byId("tools"), () => this.#showView());
  #opening = new Task(byId("notice"));
  #describing = new Task(byId("dictionary-note"));
  #pendingChanges = 0;
  #catalog;
  #stage;
  #play;
  /** @type {Record<string, View>} */
  #views;
  /** @type {View | undefined} */
  #view;

  /**
   * @param {Catalog} catalog
   * @param {Game} game
   */
  constructor(catalog, game) {
    this.#catalog = catalog;
    this.#stage = new Stage(game);
    this.#play = new Play(this.#stage);
    this.#views = {
      play: this.#play,
      words: new Words(this.#stage),
      dice: new Dice(this.#stage),
      make: new Maker(this.#stage, (tiles) => this.#change({ tiles })),
    };
    this.#listen();
    const { view = "play" } = readLink();
    this.#tools.select(view);
    this.#modes.select(view === this.#tools.selected ? "explore" : "play");
    this.#announce(game);
    this.#play.focus();
  }

  /** Follows edits to the files of the game's board and dictionary. */
  async followFiles() {
    const { game } = this.#stage;
    const isFile = this.#catalog.boards.some(({ name }) => name === game.board.name);
    const board = isFile ? await api.getBoard(game.board.name) : game.board;
    const dictionary = this.#catalog.dictionary(game.dictionary.name);
    const isSame = JSON.stringify([board, dictionary]) === JSON.stringify([game.board, game.dictionary]);
    if (isSame || game !== this.#stage.game || this.#pendingChanges) return;
    await this.#change({ tiles: board.cells.length === game.tiles.length ? game.tiles : undefined });
  }

  #listen() {
    const { boardPicker, dictionaryPicker } = this.#catalog;
    boardPicker.addEventListener("change", () => this.#change({}));
    dictionaryPicker.addEventListener("change", () => {
      const { board, tiles } = this.#stage.game;
      this.#change(board.name === boardPicker.value ? { tiles } : {});
    });
    for (const id of ["roll", "again"]) {
      byId(id).addEventListener("click", async () => {
        await this.#change({});
        scrollTo(0, 0);
        this.#play.focus();
      });
    }
    const letters = new LettersDialog((letters, signal) => this.#open({ letters }, signal));
    byId("type-letters").addEventListener("click", () => letters.open(this.#stage.game));
  }

  /** @param {Change} change */
  async #change(change) {
    this.#pendingChanges += 1;
    await this.#opening.run((signal) => this.#open(change, signal));
    this.#pendingChanges -= 1;
    // After a failure, the pickers go back to the game that is still on the stage.
    const { board, dictionary } = this.#stage.game;
    if (!this.#pendingChanges) this.#catalog.select(board.name, dictionary.name);
  }

  /**
   * Opens a game on the picked board and dictionary.
   * @param {Change} change
   * @param {AbortSignal} signal
   */
  async #open(change, signal) {
    const board = this.#catalog.boardPicker.value;
    const dictionary = this.#catalog.dictionary(this.#catalog.dictionaryPicker.value);
    const game = await Game.open({ ...change, board, dictionary }, signal);
    const previous = this.#stage.game;
    this.#view?.leave();
    this.#view = undefined;
    this.#stage.show(game);
    if (game.looksLike(previous)) this.#play.forgetRulings();
    else this.#play.restart();
    this.#announce(game);
    previous.end();
  }

  /** @param {Game} game */
  #announce({ board, dictionary, tiles }) {
    this.#catalog.select(board.name, dictionary.name);
    updateLink({ board: board.name, dictionary: dictionary.name, tiles: tiles.join(" ") });
    this.#showView();
    this.#describing.run(async (signal) => {
      const known = dictionary.remote ? await knownAnswers(dictionary) : undefined;
      signal.throwIfAborted();
      const size = known
        ? `remote, ${count(known.size, "known answer")}`
        : count(dictionary.wordCount, "word");
      byId("dictionary-note").textContent = [`${dictionary.name}: ${size}`, ...dictionary.warnings].join(
        " · ",
      );
    });
  }

  #showView() {
    const name = this.#modes.selected === "play" ? "play" : this.#tools.selected;
    this.#view?.leave();
    this.#stage.clear();
    this.#view = this.#views[name];
    document.body.dataset.view = name;
    updateLink({ view: name === "play" ? "" : name });
    this.#view.enter();
  }
}
