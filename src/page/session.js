// Which game the page has, and which view of it. It keeps them in the address and the history.

/** @import { Catalog } from "./catalog.js" */
/** @import { Choice } from "./chosen-game.js" */
/** @import { Player } from "./player/player.js" */
/** @import { Round } from "./player/rounds.js" */
import { ChosenGame } from "./chosen-game.js";
import { formatLink, parseLink } from "./link.js";
import { byId } from "./player/dom.js";
import { messageOf } from "./player/errors.js";
import { isBegun, unfinishedPuzzle } from "./player/rounds.js";
import { Task } from "./player/task.js";

/**
 * Leaving: the game or the view is about to change. Settled: no game is being opened.
 * @typedef {"leaving" | "game" | "view" | "undo" | "settled"} Change
 */

export class Session {
  view = "play";
  /** @type {{game: ChosenGame, round: Round} | undefined} The last work that was left behind. */
  undoable;
  /** @type {ChosenGame | undefined} */
  #game;
  #changes = new EventTarget();
  #opening = new Task(byId("notice"));
  #filesChanged = false;
  #player;
  /** The round as it last stood. */
  #round;

  /**
   * @param {Catalog} catalog
   * @param {Player} player
   */
  constructor(catalog, player) {
    this.catalog = catalog;
    this.#player = player;
    this.#round = player.current.round;
    catalog.addEventListener("change", () => {
      this.#filesChanged = true;
      this.#followFiles();
    });
    addEventListener("popstate", () => this.#openLink());
    player.addEventListener("restart", () => this.#leaveBehind());
    player.current.addEventListener("change", () => {
      const [before, round] = [this.#round, player.current.round];
      this.#round = round;
      if (round.seconds !== before.seconds) this.#writeLink("replaceState");
      if (round.plays.length > before.plays.length) this.forgetUndo();
    });
  }

  get hasGame() {
    return Boolean(this.#game);
  }

  get game() {
    if (!this.#game) throw new Error("No game is open.");
    return this.#game;
  }

  /**
   * @param {Change} change
   * @param {() => void} action
   */
  on(change, action) {
    this.#changes.addEventListener(change, action);
  }

  /**
   * Opens a game. The one before stays in the history, with its round.
   * @param {Choice} choice
   */
  open(choice) {
    return this.#runOpening({ retry: false }, async (signal) =>
      this.#moveTo(await ChosenGame.choose(choice, this.catalog, signal)),
    );
  }

  /**
   * Opens a game that is already at hand, which works even when the server is away.
   * @param {ChosenGame} game
   */
  adopt(game) {
    this.#opening.cancel();
    this.#moveTo(game);
  }

  /** @param {string} view */
  showView(view) {
    if (view === this.view) return;
    this.view = view;
    if (!this.#game) return;
    this.#writeLink("replaceState");
    this.#announce("leaving");
    this.#announce("view");
  }

  async undo() {
    if (!this.undoable) return;
    const { game, round } = this.undoable;
    if (game.id !== this.game.id && !(await this.open(game.choice))) return;
    this.#player.current.update(round);
    this.forgetUndo();
  }

  forgetUndo() {
    this.undoable = undefined;
    this.#announce("undo");
  }

  /** A link that fails stays in the address, and is tried again when the server or its files change. */
  #openLink() {
    return this.#runOpening({ retry: true }, async (signal) => {
      try {
        const { choice, seconds, view } = parseLink(location.hash);
        const resumed = location.hash ? undefined : /** @type {Choice | undefined} */ (unfinishedPuzzle());
        // A game to resume is no reason to fail: its board may be gone.
        const game = await ChosenGame.choose(resumed ?? choice, this.catalog, signal).catch((error) => {
          if (!resumed || error.isTransient) throw error;
          return ChosenGame.choose(choice, this.catalog, signal);
        });
        this.view = history.state?.view ?? view ?? "play";
        this.#show(game, "replaceState", seconds);
      } catch (error) {
        if (error instanceof Error && !signal.aborted && location.hash)
          throw Object.assign(error, { message: `The link's game could not be opened. ${messageOf(error)}` });
        throw error;
      }
    });
  }

  #followFiles() {
    if (!this.#filesChanged || this.#opening.isRunning) return;
    this.#filesChanged = false;
    const game = this.#game;
    if (!game) return void this.#openLink();
    if (game.isCurrent(this.catalog)) return;
    this.#runOpening({ retry: true }, async (signal) => {
      const { choice } = game;
      const kept = await ChosenGame.choose(choice, this.catalog, signal);
      const rollsAgain = kept.isDetached && this.#isUntouched && this.catalog.board(choice.board);
      this.#moveTo(
        rollsAgain ? await ChosenGame.choose({ ...choice, tiles: undefined }, this.catalog, signal) : kept,
      );
    });
  }

  /**
   * @param {{retry: boolean}} options
   * @param {(signal: AbortSignal) => Promise<void>} work
   */
  async #runOpening(options, work) {
    const opened = await this.#opening.run(work, options);
    if (!this.#opening.isRunning) this.#announce("settled");
    this.#followFiles();
    return opened;
  }

  /** @param {ChosenGame} game */
  #moveTo(game) {
    this.#show(game, game.id === this.#game?.id ? "replaceState" : "pushState");
  }

  /**
   * @param {ChosenGame} game
   * @param {"pushState" | "replaceState"} method
   * @param {number} seconds The time allowed, if the round is new.
   */
  #show(game, method, seconds = this.#round.seconds) {
    if (method === "pushState") this.#leaveBehind();
    if (game.id !== this.#game?.id && game.id === this.undoable?.game.id) this.forgetUndo();
    this.#game = game;
    this.#announce("leaving");
    this.#player.show(game, seconds);
    this.#round = this.#player.current.round;
    this.#writeLink(method);
    this.#announce("game");
  }

  /** A roll that nobody has touched is not worth keeping. */
  get #isUntouched() {
    return this.game.isRolled && !isBegun(this.#round);
  }

  #leaveBehind() {
    if (!this.#game || this.#isUntouched) return;
    this.undoable = { game: this.#game, round: this.#round };
    this.#announce("undo");
  }

  /**
   * The view goes in the history, and not in the address, so that a link never opens on the answers.
   * @param {"pushState" | "replaceState"} method
   */
  #writeLink(method) {
    history[method]({ view: this.view }, "", formatLink(this.game.choice, this.#round.seconds));
  }

  /** @param {Change} change */
  #announce(change) {
    this.#changes.dispatchEvent(new Event(change));
  }
}
