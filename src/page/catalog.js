// What the server has loaded: the two pickers, and the files that failed.

/** @import { BoardInfo, DictionaryInfo, FileError } from "./messages.js" */
import * as api from "./api.js";
import { byId, html } from "./dom.js";
import { count } from "./format.js";

/** Boards that need no file. A link may name any other size. */
const RECTANGLES = ["3x3", "3x4", "4x5", "5x5", "6x6", "8x8", "10x10"];

export class Catalog {
  boardPicker = byId("board-picker", HTMLSelectElement);
  dictionaryPicker = byId("dictionary-picker", HTMLSelectElement);
  /** @type {BoardInfo[]} */
  boards = [];
  /** @type {DictionaryInfo[]} */
  #dictionaries = [];
  #listing = "";

  async refresh() {
    const [boards, dictionaries] = await Promise.all([api.listBoards(), api.listDictionaries()]);
    // Rebuilding a picker would close it in the user's hand.
    const listing = JSON.stringify([boards, dictionaries]);
    if (listing === this.#listing) return;
    this.#listing = listing;
    this.boards = boards.boards;
    this.#dictionaries = dictionaries.dictionaries;

    const [board, dictionary] = [this.boardPicker.value, this.dictionaryPicker.value];
    this.boardPicker.replaceChildren(
      ...this.boards.map(({ name }) => new Option(name, name)),
      html("optgroup", { label: "Rectangles" }, ...RECTANGLES.map((name) => new Option(name, name))),
    );
    this.dictionaryPicker.replaceChildren(
      ...this.#dictionaries.map(({ name, remote }) => new Option(remote ? `${name} (remote)` : name, name)),
    );
    if (board) this.select(board, dictionary);
    showFileErrors([...boards.errors, ...dictionaries.errors]);
  }

  /** @param {string} [name] Without one, the server's default. */
  dictionary(name) {
    const found = this.#dictionaries.find((info) => (name ? info.name === name : info.isDefault));
    if (!found)
      throw new Error(`This server has no ${name ? `dictionary named ${name}` : "default dictionary"}.`);
    return found;
  }

  /**
   * @param {string} board
   * @param {string} dictionary
   */
  select(board, dictionary) {
    choose(this.boardPicker, board);
    choose(this.dictionaryPicker, dictionary);
  }
}

/**
 * @param {HTMLSelectElement} picker
 * @param {string} name
 */
function choose(picker, name) {
  if (![...picker.options].some(({ value }) => value === name)) picker.add(new Option(name, name));
  picker.value = name;
}

/** @param {FileError[]} errors */
function showFileErrors(errors) {
  byId("file-errors").hidden = !errors.length;
  byId("file-errors-title").textContent = `${count(errors.length, "file")} failed to load`;
  byId("file-error-list").replaceChildren(
    ...errors.flatMap(({ file, message }) => [html("dt", {}, file), html("dd", {}, message)]),
  );
}
