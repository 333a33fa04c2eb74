// The board and the text around it, which every view shares.

/** @import { Game } from "./game.js" */
/** @import { BoardDefinition, Path } from "./messages.js" */
import { BoardView } from "./board-view.js";
import { byId, html } from "./dom.js";
import { count } from "./format.js";
import { Task } from "./task.js";

export class Stage {
  #totals = new Task(byId("totals"));

  /** @param {Game} game */
  constructor(game) {
    this.game = game;
    this.view = this.show(game);
  }

  /**
   * @param {Game} game
   * @returns {BoardView}
   */
  show(game) {
    this.game = game;
    this.view = new BoardView(byId("board", SVGSVGElement), game.board, game.tiles);
    byId("description").textContent = game.board.definition.description;
    byId("rules").replaceChildren(...rules(game.board.definition).map((rule) => html("li", {}, rule)));
    this.say("");
    this.#totals.run(async (signal) => {
      if (!game.canListWords) return;
      const { words, score } = await game.solution();
      signal.throwIfAborted();
      byId("totals").textContent = `${count(words.length, "word")} · ${count(score, "point")}`;
    });
    return this.view;
  }

  /** @param {Path & {word: string}} [found] Without one, the board is cleared. */
  showWord(found) {
    this.view.showPaths(found ? [found.cells] : []);
    this.say(found?.word ?? "", found?.cells.length ? count(found.score, "point") : "");
  }

  /**
   * @param {string} word
   * @param {string} [remark]
   */
  say(word, remark = "") {
    byId("caption-word").textContent = word;
    byId("caption-remark").textContent = remark;
  }

  /** @param {string[]} tiles The game's own, or others to show for a while in their place. */
  showTiles(tiles) {
    this.view.showTiles(tiles);
    byId("totals").hidden = tiles !== this.game.tiles;
  }

  /** Takes away whatever a view has laid over the game. */
  clear() {
    this.showTiles(this.game.tiles);
    this.view.showHeat();
    this.view.showReach();
    this.showWord();
  }
}

/** @param {BoardDefinition} definition */
function rules({ minLength, reuseTiles, requiredCells, scoring }) {
  return [
    minLength > 0 && `${count(minLength, "letter")} or more`,
    reuseTiles && "Tiles may repeat",
    requiredCells.length > 0 && `Use the ★ ${requiredCells.length > 1 ? "tiles" : "tile"}`,
    scoring?.allTilesBonus && `+${scoring.allTilesBonus} for all tiles`,
  ].filter((rule) => typeof rule === "string");
}
