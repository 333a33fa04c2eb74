// Explore: can any roll of the board's dice spell a word?

/** @import { Boggleability, Die, Placement } from "./player/messages.js" */
/** @import { Stage } from "./player/stage.js" */
/** @import { Capitals } from "./player/tile.js" */
import { byId, html, icon, onSubmit } from "./player/dom.js";
import { Task } from "./player/task.js";
import { describeTile } from "./player/tile.js";

export class Dice {
  #field = byId("dice-word", HTMLInputElement);
  #asking = new Task(byId("dice-error"));
  #stage;

  /** @param {Stage} stage */
  constructor(stage) {
    this.#stage = stage;
    this.#field.addEventListener("input", () => this.enter());
    onSubmit(byId("dice-form", HTMLFormElement), () => this.enter());
  }

  async enter() {
    const word = this.#field.value.trim();
    const { game } = this.#stage;
    // The last word's answer must not stand under this one.
    this.#show();
    await this.#asking.run(async (signal) => {
      // The dice may be made from the dictionary's words, and only a reply about some word has them.
      const request = { board: game.puzzle.board, dictionary: game.dictionaryWith(), words: [word || "a"] };
      const [{ results, dice }] = await game.api.all("checkBoggleable", request, signal);
      const answer = word ? results[0] : undefined;
      this.#show(answer);
      byId("dice-set").replaceChildren(...wholeSet(dice, answer?.placements ?? [], game.dictionary.capitals));
    });
  }

  leave() {
    this.#asking.cancel();
  }

  /** @param {Boggleability} [answer] */
  #show(answer) {
    const { game } = this.#stage;
    const placements = answer?.placements ?? [];
    byId("dice-verdict").replaceChildren(...(answer ? [verdict(answer)] : []));
    byId("dice-spelled").replaceChildren(
      ...placements.map((placement) => spelledDie(placement, game.dictionary.capitals)),
    );

    this.#stage.clear();
    if (!answer || !placements.length) return;
    const faces = new Map(placements.map(({ cell, face }) => [cell, face]));
    // A roll fills every cell, so no tile has moved.
    if (game.kind.start) this.#stage.showPositions([...game.tiles.keys()]);
    const { view } = this.#stage;
    this.#stage.showTiles(
      game.tiles.map((_, cell) => describeTile(faces.get(cell) ?? "", game.dictionary.capitals)),
    );
    view.showPaths([[...faces.keys()]]);
    view.reveal([...faces.keys()]);
    this.#stage.say(answer.word, "one way to lay it out");
  }
}

/** @param {Boggleability} answer */
function verdict({ verdict, reason }) {
  /** @type {(state: "valid" | "refused" | "waiting", text: string) => HTMLElement} */
  const answer = (state, text) => html("p", { class: `answer ${state}` }, icon(state), text);
  if (verdict === "VERDICT_YES") return answer("valid", "Yes, with these dice:");
  return verdict === "VERDICT_NO"
    ? answer("refused", `No: ${reason}.`)
    : answer("waiting", `Undecided: ${reason}.`);
}

/**
 * @param {Placement} placement
 * @param {Capitals} capitals
 */
function spelledDie({ die, face }, capitals) {
  return html("li", {}, html("span", { class: "die" }, describeTile(face, capitals).label), `die ${die}`);
}

/**
 * Every die with all its faces, and the faces in use marked.
 * @param {Die[]} dice
 * @param {Placement[]} placements
 * @param {Capitals} capitals
 */
function wholeSet(dice, placements, capitals) {
  // A board with more cells than dice repeats the set, and the numbers count on.
  const repeats = placements.map(({ die }) => die).filter((die) => die >= dice.length);
  return [...dice.keys(), ...(dice.length ? repeats.sort((a, b) => a - b) : [])].map((die) => {
    const { faces } = dice[die % dice.length];
    const used = faces.indexOf(placements.find((placement) => placement.die === die)?.face ?? "");
    const shown = faces.map((face, at) =>
      html(at === used ? "mark" : "span", {}, describeTile(face, capitals).label || "■"),
    );
    return html("li", {}, html("span", { class: "number" }, String(die)), ...shown);
  });
}
