// Shows the session's view beside the stage: the player, or one of Explore's tools.

/** @import { Player } from "./player/player.js" */
/** @import { Session } from "./session.js" */
import { BestMoves } from "./best-moves.js";
import { Dice } from "./dice.js";
import { count } from "./format.js";
import { Maker } from "./maker.js";
import { byId } from "./player/dom.js";
import { knownAnswers } from "./player/known-answers.js";
import { Task } from "./player/task.js";
import { Solutions } from "./solutions.js";
import { Tabs } from "./tabs.js";
import { Words } from "./words.js";

/** @typedef {{enter(): void, leave(): void}} View Only the view that has entered may draw on the stage. */

export class Views {
  #describing = new Task(byId("dictionary-note"));
  #session;
  #modes;
  #tools;
  #stage;
  /** @type {Record<string, View>} */
  #views;
  /** @type {View | undefined} */
  #view;

  /**
   * @param {Session} session
   * @param {Player} player
   */
  constructor(session, player) {
    const { stage } = player;
    this.#session = session;
    this.#stage = stage;
    this.#tools = new Tabs(byId("tools"), (tool) => session.showView(tool));
    this.#modes = new Tabs(byId("modes"), (mode) =>
      session.showView(mode === "play" ? mode : this.#tools.selected),
    );
    this.#views = {
      play: (this.#view = player),
      words: new Words(stage),
      solutions: new Solutions(stage),
      moves: new BestMoves(stage),
      dice: new Dice(stage),
      make: new Maker(session, stage),
    };
    session.on("leaving", () => this.#view?.leave());
    session.on("view", () => this.#enterView());
    session.on("game", () => this.#showGame());
  }

  #showGame() {
    const { game } = this.#session;
    const { dictionary, kind, board } = game;
    byId("solutions-tab").hidden = !kind.hasSolutions && !kind.hasTheme;
    byId("moves-tab").hidden = !kind.isScored || board.definition.reuseTiles;
    byId("description").textContent = board.definition.description;
    byId("warnings").textContent = game.warnings.join(" · ");
    this.#enterView();
    this.#describing.run(async (signal) => {
      const known = dictionary.remote ? await knownAnswers(game) : undefined;
      signal.throwIfAborted();
      const size = known
        ? `remote, ${count(known.size, "known answer")}`
        : count(dictionary.wordCount, "word");
      byId("dictionary-note").textContent = `${dictionary.name}: ${size}`;
    });
  }

  #enterView() {
    const { view } = this.#session;
    const isTool = view !== "play" && Object.hasOwn(this.#views, view);
    this.#tools.select(isTool ? view : this.#tools.selected);
    this.#modes.select(isTool ? "explore" : "play");
    const name = isTool ? this.#tools.selected : "play";
    document.body.dataset.view = name;
    this.#stage.clear();
    this.#view = this.#views[name];
    this.#view.enter();
  }
}
