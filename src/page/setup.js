// The controls that choose a game, and the notices about it.

/** @import { Session } from "./session.js" */
import { byId, choose, html } from "./player/dom.js";
import { count } from "./format.js";
import { DEFAULT_BOARD } from "./chosen-game.js";
import { LettersDialog } from "./letters-dialog.js";

/** Boards that need no file. A link may name any other size. */
const RECTANGLES = ["3x3", "3x4", "4x5", "5x5", "6x6", "8x8", "10x10"];

export class Setup {
  #board = byId("board-picker", HTMLSelectElement);
  #dictionary = byId("dictionary-picker", HTMLSelectElement);
  #bonus = byId("bonus-picker", HTMLSelectElement);
  #session;

  /** @param {Session} session */
  constructor(session) {
    this.#session = session;
    session.catalog.addEventListener("change", () => this.#showCatalog());
    session.on("game", () => this.#showGame());
    // After a failure, the pickers go back to the game that is still on the stage.
    session.on("settled", () => this.#showGame());
    session.on("undo", () => this.#showUndo());

    this.#board.addEventListener("change", () => this.#roll());
    for (const picker of [this.#dictionary, this.#bonus]) {
      picker.addEventListener("change", () => {
        const isSameBoard = session.hasGame && session.game.choice.board === this.#board.value;
        session.open({ ...(isSameBoard && session.game.choice), ...this.#picked });
      });
    }
    byId("roll").addEventListener("click", () => this.#roll());
    // Finishing puts this button under the pointer, so the second half of a double click does nothing.
    byId("again").addEventListener("click", ({ detail }) => detail > 1 || this.#roll());
    const letters = new LettersDialog((tiles) => session.open({ ...this.#picked, tiles }));
    byId("type-letters").addEventListener("click", () => session.hasGame && letters.open(session.game));
    byId("undo").addEventListener("click", () => session.undo());
    byId("undo-dismiss").addEventListener("click", () => session.forgetUndo());
  }

  #roll() {
    const isGone = this.#board.selectedOptions[0]?.disabled;
    return this.#session.open({ ...this.#picked, ...(isGone && { board: DEFAULT_BOARD }) });
  }

  get #picked() {
    return { board: this.#board.value, dictionary: this.#dictionary.value, bonus: this.#bonus.value };
  }

  #showCatalog() {
    const { boards, dictionaries, errors } = this.#session.catalog;
    const named = (/** @type {string} */ name) => new Option(name, name, false, name === DEFAULT_BOARD);
    this.#board.replaceChildren(
      ...boards.map(({ name }) => named(name)),
      html("optgroup", { label: "Rectangles" }, ...RECTANGLES.map(named)),
    );
    this.#dictionary.replaceChildren(
      ...dictionaries.map(
        ({ name, remote, isDefault }) =>
          new Option(remote ? `${name} (remote)` : name, name, false, isDefault),
      ),
    );
    this.#bonus.replaceChildren(
      new Option("None", ""),
      ...dictionaries.filter(({ wordCount }) => wordCount).map(({ name }) => new Option(name, name)),
    );
    this.#showGame();

    byId("file-errors").hidden = !errors.length;
    byId("file-errors-title").textContent = `${count(errors.length, "file")} failed to load`;
    byId("file-error-list").replaceChildren(
      ...errors.flatMap(({ file, message }) => [html("dt", {}, file), html("dd", {}, message)]),
    );
  }

  #showGame() {
    if (!this.#session.hasGame) return;
    const { game, catalog } = this.#session;
    const name = game.choice.board;
    const isGone = game.isDetached && !catalog.board(name);
    choose(this.#board, name, isGone ? `${name} (gone)` : name).disabled = isGone;
    choose(this.#dictionary, game.dictionary.name);
    choose(this.#bonus, game.bonus?.name ?? "");
    byId("caveats").textContent = game.caveats.join(" ");
  }

  #showUndo() {
    const { undoable } = this.#session;
    const words = undoable?.round.plays.length;
    byId("undo-bar").hidden = !undoable;
    byId("undo-text").textContent = words
      ? `You left a round of ${count(words, "word")}.`
      : "You left a game.";
  }
}
