// Explore: a board made to order, shown as the search improves it.

/** @import { Choice, ChosenGame } from "./chosen-game.js" */
/** @import { GeneratedBoard } from "./player/messages.js" */
/** @import { Stage } from "./player/stage.js" */
/** @import { Session } from "./session.js" */
import { withoutSize } from "./catalog.js";
import { puzzleOf } from "./chosen-game.js";
import { count, number } from "./format.js";
import { byId, html, onSubmit } from "./player/dom.js";
import { ApiError, asSentence } from "./player/errors.js";
import { kindOf } from "./player/kinds/index.js";
import { tabStore } from "./player/storage.js";
import { Task } from "./player/task.js";
import { describeTile } from "./player/tile.js";
import { Wishes } from "./wishes.js";

/**
 * The best board of the last search. It is saved as it improves, so that nothing can lose it.
 * @typedef {object} Made
 * @property {Choice & {tiles: string[]}} choice
 * @property {GeneratedBoard} board
 * @property {string} dictionaryVersion
 * @property {number[]} scores Of each better board.
 * @property {number} seconds
 * @property {boolean} isWhole Whether the search ran to its end. Only then does the seed give this board.
 * @property {boolean} wasOpened
 */

export class Maker {
  #wishes = new Wishes();
  #searching = new Task(byId("make-error"));
  /** @type {ChosenGame | undefined} The game in which the running search began. */
  #searchingFrom;
  /** @type {Made | undefined} */
  #made = tabStore.getJson("made");
  #session;
  #stage;

  /**
   * @param {Session} session
   * @param {Stage} stage
   */
  constructor(session, stage) {
    this.#session = session;
    this.#stage = stage;
    onSubmit(this.#wishes.form, () => this.#make());
    // A click comes before the form is checked, so Stop works while a field is invalid.
    byId("make-submit").addEventListener("click", (event) => {
      const isSecondClick = event.detail > 1;
      if (isSecondClick || this.#searchingFrom) event.preventDefault();
      if (!isSecondClick && this.#searchingFrom) this.#stop();
    });
    this.#wishes.form.addEventListener("input", () => this.#showLetterCount());
    byId("make-open").addEventListener("click", () => this.#open());
    byId("make-play").addEventListener("click", () => session.showView("play"));
  }

  enter() {
    this.#wishes.showFor(this.#session.game);
    this.#showLetterCount();
    this.#showMade();
  }

  leave() {
    if (this.#searchingFrom) this.#stop();
  }

  async #make() {
    const { game } = this.#session;
    const { title, size, ...wishes } = this.#wishes.read();
    const name = size
      ? `${withoutSize(game.choice.board)}:${size.toLowerCase().replace(/\s*[x×]\s*/, "x")}`
      : game.choice.board;
    // A puzzle's own words count, whether or not the dictionary has them. A phrase is in no dictionary.
    const own = kindOf(game.board.definition, true).making.keepsKey ? (wishes.includeWords ?? []) : [];
    const request = {
      ...wishes,
      board: size ? { name } : game.puzzle.board,
      dictionary: game.dictionaryWith(own.filter((word) => /^[\p{L}\p{M}]+$/u.test(word))),
    };
    const started = performance.now();
    this.#searchingFrom = game;
    this.#wishes.blame();
    this.#save(undefined);

    const search = async (/** @type {AbortSignal} */ signal) => {
      try {
        for await (const board of game.api.stream("generateBoard", request, signal)) {
          this.#save({
            choice: {
              ...game.choice,
              ...puzzleOf(board, game.board),
              board: name,
              dictionary: game.dictionary.name,
              title,
            },
            board,
            dictionaryVersion: game.dictionary.version,
            scores: [...(this.#made?.scores ?? []), board.score],
            seconds: (performance.now() - started) / 1000,
            isWhole: false,
            wasOpened: false,
          });
          if (!wishes.maximizeScore) continue;
          this.#stage.showTiles(board.tiles.map((tile) => describeTile(tile, game.dictionary.capitals)));
          this.#stage.say("", `best so far: ${totals(board)}`);
        }
        if (this.#made) this.#save({ ...this.#made, isWhole: true });
      } catch (error) {
        if (!(error instanceof ApiError)) throw error;
        this.#wishes.blame(error.field === "board" ? "size" : error.field);
        throw Object.assign(error, { message: this.#wishes.inOwnWords(error.message) });
      } finally {
        if (!signal.aborted) this.#end();
      }
    };
    await this.#searching.run(search, { retry: false });
  }

  #stop() {
    this.#searching.cancel();
    this.#end();
  }

  /** The best board becomes the game, unless another game has been opened meanwhile. */
  async #end() {
    const [made, { game }] = [this.#made, this.#session];
    const isSameGame = this.#searchingFrom === game;
    this.#searchingFrom = undefined;
    if (!made || !isSameGame) return this.#showMade();
    if ((await this.#open()) || made.choice.words?.length || game !== this.#session.game) return;
    // A long search may have ended because the server did.
    this.#save({ ...made, wasOpened: true });
    this.#session.adopt(game.withTiles(made.choice.tiles));
  }

  async #open() {
    const made = this.#made;
    this.#showMade();
    const isOpen = Boolean(made) && (await this.#session.open(made?.choice ?? {}));
    if (made && isOpen && made === this.#made) this.#save({ ...made, wasOpened: true });
    return isOpen;
  }

  /** @param {Made | undefined} made */
  #save(made) {
    this.#made = made;
    tabStore.set("made", made ? JSON.stringify(made) : "");
    this.#showMade();
  }

  #showMade() {
    const [made, { game }, isSearching] = [this.#made, this.#session, Boolean(this.#searchingFrom)];
    // Its figures hold only for the dictionary that it was made with.
    const isOnStage =
      made?.choice.tiles.join(" ") === game.tiles.join(" ") &&
      made.dictionaryVersion === game.dictionary.version;
    const isWaiting = Boolean(made && !made.wasOpened && !isOnStage);
    byId("make-submit").textContent = isSearching ? "Stop" : "Make a board";
    byId("make-progress").ariaBusy = String(isSearching);
    byId("make-progress").hidden = !isSearching && !isOnStage && !isWaiting;
    byId("make-open").hidden = isSearching || !isWaiting;
    byId("make-uses").hidden = isSearching || !isOnStage;
    byId("make-best").textContent = made ? headline(made) : "Searching…";
    byId("make-effort").textContent = made ? effort(made, isSearching) : "";
    byId("make-chart", SVGPolylineElement).setAttribute("points", chart(made?.scores ?? []));
    byId("make-warnings").replaceChildren(
      ...(made?.board.warnings ?? []).map((text) =>
        html("li", {}, this.#wishes.inOwnWords(asSentence(text))),
      ),
    );
  }

  #showLetterCount() {
    const { board, openCells } = this.#session.game;
    const { includeWords = [], size } = this.#wishes.read();
    const letters =
      includeWords
        .join("")
        .normalize()
        .match(/[\p{L}\p{M}]/gu)?.length ?? 0;
    const room = size?.match(/\d+/g)?.reduce((cells, side) => cells * Number(side), 1) ?? openCells.length;
    const { fillsBoard } = kindOf(board.definition, true).making;
    byId("make-letters").textContent = fillsBoard ? `${number(letters)} of ${count(room, "letter")}` : "";
  }
}

/** @type {(board: GeneratedBoard) => string} */
const totals = ({ wordCount, score }) => `${count(wordCount, "word")} · ${count(score, "point")}`;

/** @type {(made: Made) => string} */
const headline = ({ choice, board }) =>
  choice.words?.length ? `A puzzle of ${count(choice.words.length, "word")}` : totals(board);

/**
 * @param {Made} made
 * @param {boolean} isSearching
 */
function effort({ board, scores, seconds, isWhole }, isSearching) {
  return [
    `${seconds.toFixed(1)} s`,
    scores.length > 1 && `${count(scores.length, "board")} found`,
    isWhole ? `seed\u00a0${board.seed}` : !isSearching && "stopped early, so keep its link",
  ]
    .filter(Boolean)
    .join(" · ");
}

/**
 * Rising scores, as points in a box of 100 by 100.
 * @param {number[]} scores
 */
function chart(scores) {
  if (scores.length < 2) return "";
  const [least, most] = [scores[0], scores[scores.length - 1]];
  const point = (/** @type {number} */ score, /** @type {number} */ at) =>
    `${(100 * at) / (scores.length - 1)},${(100 * (most - score)) / (most - least || 1)}`;
  return scores.map(point).join(" ");
}
