// The word that the player is typing or tracing, and its paths on the board.

/** @import { Play } from "./messages.js" */
/** @import { CurrentRound } from "./rounds.js" */
/** @import { Stage } from "./stage.js" */
/** @import { Step } from "./trace.js" */
import { byId, html, onSubmit } from "./dom.js";
import { ifRefused } from "./errors.js";
import { Task } from "./task.js";
import { WILDCARD } from "./tile.js";
import { retype, spellSteps } from "./trace.js";
import { Tracer } from "./tracer.js";

/**
 * @typedef {object} Listener
 * @property {() => boolean} isPlaying
 * @property {(key: string) => boolean} hasPlayed
 * @property {(plays: Play[]) => void} onPlays
 */

export class WordEntry {
  #field = byId("word", HTMLInputElement);
  #lighting = new Task(byId("caption-remark"));
  /** @type {{word: string, paths: number[][]}} The last word that had paths. */
  #lit = { word: "", paths: [] };
  /** Whether the word goes in as soon as its last tile is decided. */
  #isDone = false;
  #current;
  #stage;
  #listener;
  #tracer;

  /**
   * @param {CurrentRound} current
   * @param {Stage} stage
   * @param {Listener} listener
   */
  constructor(current, stage, listener) {
    this.#current = current;
    this.#stage = stage;
    this.#listener = listener;
    this.#tracer = new Tracer(stage, {
      isPlaying: listener.isPlaying,
      hasPlayed: listener.hasPlayed,
      traced: () => this.#cells,
      onTrace: (cells) => this.#trace(cells),
      onDone: () => this.submit(),
      onDoubt: (paths) => this.#askWhich(paths),
    });
    this.#field.addEventListener("input", () => this.#type(this.#field.value));
    onSubmit(byId("word-form", HTMLFormElement), () => this.submit());
    byId("add-word").addEventListener("click", () => this.submit());
    byId("clear-word").addEventListener("click", () => this.#type(""));
    byId("undo-letter").addEventListener("click", () => {
      if (this.#cells.length) this.#trace(this.#cells.slice(0, -1));
      else this.#type([...this.#field.value].slice(0, -1).join(""));
    });
    addEventListener("keydown", (event) => this.#key(event), { capture: true });
  }

  get isEmpty() {
    return !this.#field.value.trim();
  }

  showGame() {
    const { kind, tiles, text } = this.#current.game;
    // Where the words are listed, typing is only for what a wildcard stands for.
    this.#field.readOnly = kind.listsWords && !tiles.some((tile) => tile.includes(WILDCARD));
    this.#field.placeholder = this.#field.readOnly ? text.entry.trace : text.entry.typeOrTrace;
    this.#lit = { word: "", paths: [] };
    this.#tracer.showGame();
  }

  /** Follows a draft that was not typed here: a saved one, or another tab's. */
  update() {
    const { draft } = this.#current.round;
    if (draft === this.#field.value) return;
    this.#field.value = draft;
    this.redraw();
  }

  submit() {
    const undecided = this.#field.value.indexOf(WILDCARD);
    if (undecided < 0) {
      const plays = this.take();
      if (plays.length) this.#listener.onPlays(plays);
    } else if (this.#choices.length) {
      this.#isDone = true;
    } else {
      this.#field.focus();
      this.#field.setSelectionRange(undecided, undecided + 1);
      this.#stage.say(this.#field.value, this.#current.game.text.entry.typeWildcard);
    }
  }

  /** @returns {Play[]} What the field held. It is then empty. */
  take() {
    const { game, round } = this.#current;
    const isWhole = round.trace.every(({ text }) => text);
    const plays = game.kind.read(this.#field.value, isWhole ? this.#cells : []);
    this.#type("");
    return plays;
  }

  focus() {
    // On a touch screen, the keyboard would cover the board.
    if (matchMedia("(pointer: fine)").matches) this.#field.focus({ preventScroll: true });
  }

  redraw() {
    this.stopDrawing();
    if (!this.#listener.isPlaying()) return;
    const word = this.#field.value.trim();
    const cells = this.#cells;
    this.#stage.view.showReach(cells.at(-1));
    if (!word) return this.#stage.showWord();
    byId("edits").hidden = false;
    byId("choices").replaceChildren(...this.#choices);
    if (cells.length) this.#stage.view.showPaths([cells]);
    this.#stage.say(word);
    if (!word.includes(WILDCARD)) this.#lighting.run((signal) => this.#light(word, signal));
  }

  stopDrawing() {
    this.#lighting.cancel();
    byId("edits").hidden = true;
    byId("choices").replaceChildren();
  }

  get #cells() {
    return this.#current.round.trace.map(({ cell }) => cell);
  }

  /** A button for each thing that the first undecided tile can be. A wildcard has none. */
  get #choices() {
    const { game, round } = this.#current;
    const at = round.trace.findIndex(({ text }) => text === undefined);
    if (at < 0) return [];
    const { cell } = round.trace[at];
    const { texts, label } = game.tile(cell);
    return texts.map((text, index) =>
      choiceButton(label.split("/")[index], () => {
        this.#setTrace(round.trace.with(at, { cell, text }));
        if (this.#isDone) this.submit();
      }),
    );
  }

  /** @param {number[][]} paths The words that one drag may mean. */
  #askWhich(paths) {
    const { game } = this.#current;
    const buttons = paths.map((cells) =>
      choiceButton(cells.map((cell) => game.tile(cell).texts[0]).join(""), () => {
        this.#trace(cells);
        this.submit();
      }),
    );
    this.stopDrawing();
    this.#stage.say("", game.text.entry.whichWord);
    byId("choices").replaceChildren(...buttons);
  }

  /**
   * Letters go to the field wherever the focus is. A picker would take them as a choice.
   * @param {KeyboardEvent} event
   */
  #key({ key, target, ctrlKey, metaKey }) {
    if (!this.#listener.isPlaying() || document.querySelector("dialog[open]")) return;
    if (key === "Escape") this.#type("");
    const isLetter = /^(\p{L}\p{M}*|Dead|Process)$/u.test(key) && !ctrlKey && !metaKey;
    if (isLetter && target !== this.#field) this.#field.focus({ preventScroll: true });
  }

  /** @param {string} draft */
  #type(draft) {
    const { game, round } = this.#current;
    this.#setDraft(
      draft,
      retype(round.trace, draft, (cell) => game.tile(cell).texts),
    );
  }

  /** @param {number[]} cells */
  #trace(cells) {
    const { game, round } = this.#current;
    this.#isDone = false;
    this.#setTrace(
      cells.map((cell, index) => {
        const { texts } = game.tile(cell);
        const before = round.trace.at(index);
        return before?.cell === cell && before.text
          ? before
          : { cell, text: texts.length === 1 ? texts[0] : undefined };
      }),
    );
  }

  /** @param {Step[]} trace */
  #setTrace(trace) {
    this.#setDraft(spellSteps(trace), trace);
  }

  /**
   * @param {string} draft
   * @param {Step[]} trace
   */
  #setDraft(draft, trace) {
    // Setting the same text would still move the caret.
    if (this.#field.value !== draft) this.#field.value = draft;
    const { startedAt } = this.#current.round;
    this.#current.update({ draft, trace, startedAt: startedAt || (draft ? Date.now() : 0) });
    this.redraw();
  }

  /**
   * @param {string} typed
   * @param {AbortSignal} signal
   */
  async #light(typed, signal) {
    const { game } = this.#current;
    const { entry } = game.text;
    const { view } = this.#stage;
    const cells = this.#cells;
    const word = game.kind.read(typed, []).at(-1)?.word;
    // Where the words are listed, the other paths of a few letters would give them away.
    if (game.kind.listsWords || !word) return;
    const none = { paths: [], truncated: false, lacksRequiredCell: false };
    const { paths, truncated, lacksRequiredCell } = await game
      .paths(word, view.positions, signal)
      .catch(ifRefused(none));
    signal.throwIfAborted();
    // Of equally good paths, one that is in view saves scrolling a large board at every letter.
    const bestFirst = paths
      .map((path) => ({ ...path, isInView: view.isInView(path.cells) }))
      .sort((a, b) => b.score - a.score || Number(b.isInView) - Number(a.isInView));
    if (paths.length) this.#lit = { word, paths: bestFirst.map((path) => path.cells) };
    const shown = word.startsWith(this.#lit.word) ? this.#lit.paths.filter((path) => view.areOpen(path)) : [];
    view.showPaths(cells.length ? [cells, ...shown] : shown, { stuck: !paths.length });
    if (!cells.length) view.reveal(shown[0] ?? []);
    const found = lacksRequiredCell
      ? entry.needsStar
      : (truncated ? entry.overPaths : entry.paths)(paths.length);
    this.#stage.say(typed, paths.length ? found : entry.noPath);
  }
}

/**
 * @param {string} label
 * @param {() => void} action
 */
function choiceButton(label, action) {
  const button = html("button", { type: "button", class: "on-felt choice" }, label);
  button.addEventListener("click", action);
  return button;
}
