// Turns taps, drags and keys on the board into a run of cells.
// It only guides the gesture. The engine rules on the word, whatever was traced.

/** @import { Stage } from "./stage.js" */
import { meanings, Stroke } from "./stroke.js";
import { Task } from "./task.js";

/**
 * @typedef {object} Player
 * @property {() => boolean} isPlaying
 * @property {(key: string) => boolean} hasPlayed
 * @property {() => number[]} traced
 * @property {(cells: number[]) => void} onTrace
 * @property {() => void} onDone
 * @property {(paths: number[][]) => void} onDoubt Called in place of onDone, where a drag spells several words.
 */

export class Tracer {
  /** @type {Stroke | undefined} */
  #stroke;
  /** @type {Set<string>} The board's words, which settle a drag that can be read in several ways. */
  #words = new Set();
  #hasBonusWords = false;
  /** Without the words, a drag is still read. */
  #learning = new Task();
  #stage;
  #player;

  /**
   * @param {Stage} stage
   * @param {Player} player
   */
  constructor(stage, player) {
    this.#stage = stage;
    this.#player = player;
    const { element } = stage;
    element.addEventListener("pointerdown", (event) => this.#press(event));
    element.addEventListener("pointermove", (event) => this.#move(event));
    element.addEventListener("pointerup", (event) => event.isPrimary && this.#release());
    element.addEventListener("pointercancel", () => (this.#stroke = undefined));
    element.addEventListener("keydown", (event) => this.#key(event));
    stage.onPoint((cell) =>
      stage.view.showReach((player.isPlaying() ? player.traced().at(-1) : undefined) ?? cell),
    );
  }

  showGame() {
    const { game } = this.#stage;
    this.#words = new Set(game.key.map(({ word }) => word));
    this.#hasBonusWords = false;
    this.#stroke = undefined;
    this.#learn(() => game.words());
  }

  /** @param {() => Promise<{word: string}[]>} list */
  #learn(list) {
    const [{ game, view }, words] = [this.#stage, this.#words];
    if (view.isLarge || !game.canListWords || game.kind.hasTheme || this.#isStraight) return;
    this.#learning.run(async () => {
      for (const { word } of await list()) words.add(word);
    });
  }

  /** @param {PointerEvent} event */
  #press(event) {
    if (event.button !== 0 || !event.isPrimary || !this.#player.isPlaying()) return;
    const { game, view } = this.#stage;
    const cell = view.cellAt(event);
    if (cell === undefined) return;
    // A bonus dictionary may be a large download, so it waits for the first move.
    if (!this.#hasBonusWords) this.#learn(() => game.wordsAndBonus());
    this.#hasBonusWords = true;
    // Keeps the focus in the word field.
    event.preventDefault();
    view.element.setPointerCapture(event.pointerId);
    this.#stroke = new Stroke(view.geometry, cell, view.pointAt(event), event.timeStamp);
  }

  /**
   * A drag is a word by itself, whatever was tapped before it.
   * @param {PointerEvent} event
   */
  #move(event) {
    const stroke = this.#stroke;
    if (!stroke || !event.isPrimary || !this.#player.isPlaying()) return;
    // A busy browser merges moves, and the corners would be lost.
    const moves = event.getCoalescedEvents?.() ?? [];
    const reached = (moves.length ? moves : [event]).map((move) =>
      stroke.extend(this.#stage.view.pointAt(move), move.timeStamp),
    );
    if (!reached.includes(true)) return;
    this.#player.onTrace(this.#isStraight ? this.#readLine(stroke.cells) : this.#readPaths(stroke)[0]);
  }

  #release() {
    const stroke = this.#stroke;
    this.#stroke = undefined;
    if (!stroke || !this.#player.isPlaying()) return;
    if (stroke.cells.length === 1) return this.#pick(stroke.cells[0]);
    const paths = this.#isStraight ? [] : this.#readPaths(stroke);
    if (paths.length) this.#player.onTrace(paths[0]);
    if (paths.length > 1) this.#player.onDoubt(paths);
    else if (this.#player.traced().length > 1) this.#player.onDone();
  }

  /** @param {KeyboardEvent} event */
  #key(event) {
    const cell = this.#stage.view.focusedCell();
    if (cell === undefined || !this.#player.isPlaying()) return;
    if (event.key === " ") this.#pick(cell);
    else if (event.key === "Enter") this.#player.onDone();
    else if (event.key === "Backspace") this.#player.onTrace(this.#player.traced().slice(0, -1));
    else return;
    event.preventDefault();
  }

  /** @param {number} cell */
  #pick(cell) {
    const { traced, onTrace, onDone } = this.#player;
    const cells = traced();
    const line = this.#isStraight && cells.length ? this.#line(cells[0], cell) : undefined;
    if (!this.#isStraight && this.#canStep(cells, cell)) onTrace([...cells, cell]);
    else if (cell === cells.at(-1)) cells.length > 1 ? onDone() : onTrace([]);
    else if (cells.includes(cell)) onTrace(cells.slice(0, cells.lastIndexOf(cell) + 1));
    else onTrace(line ?? (this.#canStep([], cell) ? [cell] : []));
  }

  /** @param {Stroke} stroke */
  #readPaths(stroke) {
    return meanings(
      stroke.readings((cells, next) => this.#canStep(cells, next)),
      {
        spell: (cells) => this.#stage.game.spell(cells),
        isWord: (key) => this.#words.has(key),
        isPlayed: this.#player.hasPlayed,
      },
    );
  }

  /**
   * The line from the first of these cells to the last one that is in line with it.
   * @param {number[]} cells
   */
  #readLine([first, ...others]) {
    for (const cell of others.reverse()) {
      const line = cell === first ? [first] : this.#line(first, cell);
      if (line) return line;
    }
    return [first];
  }

  /**
   * @param {number} from
   * @param {number} to
   */
  #line(from, to) {
    const line = this.#stage.view.geometry.lineBetween(from, to);
    return line?.every((cell) => this.#canStep([], cell)) ? line : undefined;
  }

  get #isStraight() {
    return Boolean(this.#stage.game.board.definition.grid?.straight);
  }

  /**
   * @param {number[]} cells
   * @param {number} next
   */
  #canStep(cells, next) {
    const { game, view } = this.#stage;
    const last = cells.at(-1);
    const isFree = game.board.definition.reuseTiles || !cells.includes(next);
    return (last === undefined || view.geometry.successors[last].has(next)) && isFree && view.areOpen([next]);
  }
}
