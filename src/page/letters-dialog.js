// The dialog in which a board's letters are typed.

/** @import { Game } from "./game.js" */
import { byId, onSubmit } from "./dom.js";
import { count } from "./format.js";
import { Task } from "./task.js";
import { typedTile } from "./tile.js";

export class LettersDialog {
  #dialog = byId("letters-dialog", HTMLDialogElement);
  #field = byId("letters", HTMLTextAreaElement);
  #reading = new Task(byId("letters-error"));

  /** @param {(letters: string, signal: AbortSignal) => Promise<void>} use */
  constructor(use) {
    const form = byId("letters-form", HTMLFormElement);
    onSubmit(form, async () => {
      if (await this.#reading.run((signal) => use(this.#field.value, signal))) this.#dialog.close();
    });
    this.#field.addEventListener("keydown", (event) => {
      if (event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      form.requestSubmit();
    });
    byId("letters-cancel").addEventListener("click", () => this.#dialog.close());
    this.#dialog.addEventListener("close", () => this.#reading.cancel());
  }

  /** @param {Game} game */
  open({ board: { name, cells, definition }, tiles }) {
    const endsRow = (/** @type {number} */ cell) =>
      definition.grid && cells[cell].at.y !== cells[cell + 1]?.at.y;
    const typed = tiles.map((tile, cell) => typedTile(tile) + (endsRow(cell) ? "\n" : " "));
    byId("letters-label").textContent = `${count(cells.length, "tile")} for ${name}, in reading order`;
    this.#field.value = typed.join("").trim();
    this.#dialog.showModal();
    this.#field.select();
  }
}
