// The dialog in which a board's letters are typed.

/** @import { ChosenGame } from "./chosen-game.js" */
import { byId, onSubmit } from "./player/dom.js";
import { count } from "./format.js";
import { Task } from "./player/task.js";
import { typedTile } from "./player/tile.js";

export class LettersDialog {
  #dialog = byId("letters-dialog", HTMLDialogElement);
  #field = byId("letters", HTMLTextAreaElement);
  #reading = new Task(byId("letters-error"));
  /** @type {ChosenGame | undefined} */
  #game;

  /** @param {(tiles: string[]) => void} use */
  constructor(use) {
    const form = byId("letters-form", HTMLFormElement);
    const read = async (/** @type {AbortSignal} */ signal) => {
      if (!this.#game) return;
      const { api, puzzle } = this.#game;
      // A list of one word makes the search free.
      const dictionary = this.#game.dictionaryOfOnly(["a"]);
      use(
        (await api.summarize({ board: puzzle.board, letters: this.#field.value, dictionary }, signal)).tiles,
      );
      this.#dialog.close();
    };
    onSubmit(form, () => this.#reading.run(read, { retry: false }));
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    byId("letters-cancel").addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => this.#reading.cancel());
  }

  /** @param {ChosenGame} game */
  open(game) {
    // Letters that were typed and not used are still there, for as long as the game is.
    if (game !== this.#game) this.#fill(game);
    this.#game = game;
    this.#dialog.showModal();
    this.#field.select();
  }

  /** @param {ChosenGame} game */
  #fill({ board: { cells, definition }, tiles, choice }) {
    const endsRow = (/** @type {number} */ cell) =>
      definition.grid && definition.grid.layers < 2 && cells[cell].at.y !== cells[cell + 1]?.at.y;
    const typed = tiles.map((tile, cell) => typedTile(tile) + (endsRow(cell) ? "\n" : " "));
    byId("letters-label").textContent =
      `${count(cells.length, "tile")} for ${choice.board}, in reading order`;
    this.#field.value = typed.join("").trim();
  }
}
